description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: 170
speed: {per_shot: 640..690}
life: 1.8..2.3
size: 4.6..5.6
gradient: {0: "#fff2d8", 0.1: "#ffc470", 0.3: "#ffb050", 0.42: color, 1: color}
trails: {mode: history, length: 0.9, points: 10, width: 3, tint: "#ff9a3c"}
children:
  - effect: {like: spark, life: 0.5..1.3, speed: 2..26, gravity: 36}
    on: flight
    rate: 85
    rate_curve: {0: 1, 0.3: 0.7, 0.6: 0.1, 0.7: 0}
