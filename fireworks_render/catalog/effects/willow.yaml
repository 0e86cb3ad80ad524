description: Long-burning gold stars whose trails droop like a willow's branches.
like: shell
position: [0.5, 0.32]
color: "#ffa044"
burst: 140..180
thin_below: 0.5
speed: {per_shot: 440..490}
speed_jitter: 0.1
drag: 1.1..1.25
gravity: [{per_shot: -10..10}, 90]
wander: 8
life: 2.5..3.7
size: 0.9
brightness: 140
trails: {length: 4, points: 24, taper: 0.3, tint: "#e86014"}
twinkle: 0.8
children:
  - effect: {like: gold-dust, life: 0.9..2.3}
    on: flight
    rate: 90
    rate_curve: {0: 1, 0.25: 0.6, 0.6: 0.3, 0.9: 0}
size_jitter: 0.52
