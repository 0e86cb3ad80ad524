description: A hard break that throws straight, thin legs.
like: shell
color: "#ffb85c"
burst: 46
speed: 1150..1500
drag: 3.1
gravity: 90
life: 0.9..1.3
size: 3.6..4.4
trails: {mode: history, length: 1.5, points: 24, width: 2, tint: "#f07a28"}
children:
  - effect: {like: tinted-spark, life: 0.6..1.1, speed: 1..26, gravity: 24}
    on: flight
    rate: 620
    rate_curve: {0: 1, 0.3: 0.4, 0.6: 0}
