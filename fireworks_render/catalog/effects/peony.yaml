description: A sphere of coloured stars without tails.
like: shell
burst: 200..360
thin_below: 0.85
life: 1.3..2.3
drag: 1.7..2
speed: {per_shot: 640..720}
speed_jitter: 0.1
children:
  - effect: {like: dust, life: 0.2..0.9, brightness: {per_shot: 0.5..3},
             gradient: {0: "#ff9c38", 0.5: color}}
    on: flight
    rate: 110
    inherit_velocity: 0.25
    rate_curve: {0: 1, 0.1: 0.6, 0.22: 0}
