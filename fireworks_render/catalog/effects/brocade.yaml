description: Broad, lacy tails of gold glitter.
like: shell
color: "#ffbe62"
burst: 72
speed: {per_shot: 600..650}
drag: 1.6
gravity: 80
life: 2.2..2.9
size: 4..5
brightness: 2.4
children:
  - effect: {like: tinted-spark, life: 0.7..1.6, speed: 6..64, gravity: 40}
    on: flight
    rate: 170
    rate_curve: {0: 1, 0.4: 0.6, 0.9: 0}
  - {effect: {like: glitter, speed: 10..80}, on: flight, rate: 36, rate_curve: {0.5: 1, 0.9: 0}}
