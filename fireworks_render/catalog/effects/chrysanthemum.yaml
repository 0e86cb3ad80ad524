description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: 110..190
thin_below: 0.8
life: 1.2..2.6
gradient: {0: "#ffb468", 0.08: "#ff8c30", 0.14: "#ff8c30", 0.26: color, 1: color}
children:
  - effect: {like: dust, life: 0.3..1.2, brightness: {per_shot: 4..8}}
    on: flight
    rate: 260
    inherit_velocity: 0.2
    rate_curve: {0: 0.7, 0.1: 1, 0.3: 0.45, 0.55: 0}
