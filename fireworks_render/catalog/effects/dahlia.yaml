description: A few large stars thrown far.
like: shell
burst: 44..70
speed: {per_shot: 720..800}
speed_jitter: 0.12
drag: 1.7..2.1
life: 1.2..2.3
size: 2
halo: 0.2
brightness: {per_shot: 40..70}
children:
  - effect: {like: dust, gradient: {0: color, 0.3: color, 0.5: "#ff7c20", 1: "#b83004"}}
    on: flight
    rate: 260
    inherit_velocity: 0.2
    rate_curve: {0: 1, 0.4: 0.5, 0.9: 0}
