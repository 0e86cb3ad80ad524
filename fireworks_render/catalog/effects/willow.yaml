description: Long-burning gold stars whose trails droop like a willow's branches.
like: shell
position: [0.5, 0.32]
color: "#ffa846"
burst: 85..115
thin_below: 0.5
speed: {per_shot: 460..510}
speed_jitter: 0.14
drag: 1.15..1.4
gravity: [{per_shot: 5..50}, 120]
wander: 25
life: 2.4..4
size: 1.2
brightness: 80
trails: {length: 3.6, points: 20, taper: 0.35, tint: "#e05a10"}
twinkle: 0.6
children:
  - effect: {like: gold-dust, life: 1..2.8}
    on: flight
    rate: 380
    inherit_velocity: 0.15
    rate_curve: {0: 1, 0.25: 0.55, 0.55: 0.35, 0.85: 0}
