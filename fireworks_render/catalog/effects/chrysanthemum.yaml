description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: 110..200
thin_below: 0.8
life: 1.7..2.4
gradient: {0: "#ffd8a0", 0.08: "#ff9a38", 0.14: "#ff9a38", 0.24: color, 1: color}
brightness_curve: {0: 0.25, 0.15: 0.3, 0.3: 1, 0.6: 0.8, 0.85: 0.4, 1: 0}
trails: {mode: history, length: 0.7, points: 8, width: 0.6, tint: "#f05a0c"}
children:
  - effect: {like: dust, life: 0.3..1.2, brightness: {per_shot: 4..8}}
    on: flight
    rate: 380
    inherit_velocity: 0.2
    rate_curve: {0: 0.7, 0.1: 1, 0.3: 0.45, 0.55: 0}
