description: A few large stars thrown far.
like: shell
burst: 44
speed: {per_shot: 560..600}
drag: 1.35
life: 1.8..2.3
size: 8..10.5
brightness: 4..7
children:
  - effect: {like: tinted-spark, life: 0.25..0.7, speed: 4..60, brightness: 3}
    on: flight
    rate: 110
    rate_curve: {0: 1, 0.9: 0}
