description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: 130..210
thin_below: 0.8
life: 1.1..2.4
gradient: {0: "#ffb468", 0.06: "#ff8c30", 0.17: "#ff8c30", 0.29: color, 0.7: color, 1: "#ff5a20"}
size: {per_shot: 1.1..1.6}
brightness: {per_shot: 60..120}
brightness_curve: {0: 0.5, 0.15: 1, 0.4: 0.8, 0.65: 0.3, 0.85: 0.07, 1: 0}
size_jitter: 0.48
trails: {length: 3.4, points: 24, taper: 0.3}
children:
  - effect: {like: dust, life: 0.3..1.2, brightness: 2.4}
    on: flight
    rate: 150
    inherit_velocity: 0.2
    rate_curve: {0: 0.7, 0.1: 1, 0.3: 0.45, 0.55: 0}
