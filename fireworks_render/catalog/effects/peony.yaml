description: A sphere of coloured stars without tails.
like: shell
burst: 130..260
thin_below: 0.85
trails: {length: 1.7, points: 13}
life: 1.1..2.2
children:
  - effect: {like: dust, life: 0.2..0.9, brightness: {per_shot: 0.5..3},
             gradient: {0: "#ff9c38", 0.5: color}}
    on: flight
    rate: 110
    inherit_velocity: 0.25
    rate_curve: {0: 1, 0.1: 0.6, 0.22: 0}
