description: A few large stars thrown far.
like: shell
burst: 44..70
speed: {per_shot: 620..680}
speed_jitter: 0.12
drag: 1.35..1.65
life: 1.4..2.3
size: 2.3
brightness: {per_shot: 70..120}
children:
  - effect: {like: dust, brightness: 2, gradient: {0: color, 0.3: color, 0.5: "#ff7c20", 1: "#b83004"}}
    on: flight
    rate: 200
    inherit_velocity: 0.2
    rate_curve: {0: 1, 0.4: 0.5, 0.9: 0}
