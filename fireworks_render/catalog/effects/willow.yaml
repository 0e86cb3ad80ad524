description: Long-burning gold stars whose trails droop like a willow's branches.
like: shell
position: [0.5, 0.32]
color: "#ffa846"
burst: 85..115
thin_below: 0.5
speed: {per_shot: 460..510}
speed_jitter: 0.14
drag: 1.15..1.4
gravity: 105
wander: 25
life: 3..4.4
size: 1.7
brightness: 6
trails: {mode: history, length: 3, points: 18, width: 0.9, tint: "#e05a10"}
children:
  - effect: {like: gold-dust, life: 1..2.8, speed: 1..12, gravity: [{per_shot: 0..20}, 0..50],
             noise: 5, size: 0.9, brightness: 4}
    on: flight
    rate: 380
    inherit_velocity: 0.15
    rate_curve: {0: 1, 0.25: 0.55, 0.55: 0.35, 0.85: 0}
