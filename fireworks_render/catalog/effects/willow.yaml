description: Long-burning gold stars whose trails droop like a willow's branches.
like: shell
position: [0.5, 0.3]
color: "#ffa846"
burst: 140
speed: {per_shot: 470..510}
speed_jitter: 0.12
drag: 1.35
gravity: 105
life: 3.8..5
size: 3..3.8
brightness: 2.6
twinkle: 0.3
trails: {mode: history, length: 4, points: 26, width: 2.8, tint: "#e8742a"}
brightness_curve: {0: 0.02, 0.08: 0.8, 0.3: 1, 0.85: 0.7, 1: 0}
children:
  - effect: {like: tinted-spark, life: 1..2.2, speed: 1..14, gravity: 26, brightness: 1.7, twinkle: 0.8}
    on: flight
    rate: 30
    rate_curve: {0: 1, 0.6: 0.7, 0.75: 0}
