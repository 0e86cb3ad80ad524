description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: 130..210
thin_below: 0.8
life: 1.1..2.4
gradient: {0: color, 0.05: "#ff7c24", 0.14: "#ff8428", 0.25: color, 0.7: color, 1: "#ff5a20"}
size: {per_shot: 1.05..1.5}
brightness: {per_shot: 220..400}
brightness_curve: {0: 0.12, 0.18: 0.9, 0.4: 0.85, 0.65: 0.34, 0.85: 0.08, 1: 0}
size_jitter: 0.48
trails: {length: 3.4, points: 32, taper: 0.3}
twinkle: 0.6
speed_jitter: 0.2
children:
  - effect: {like: dust, life: 0.3..1.2, brightness: 3.6}
    on: flight
    rate: 220
    inherit_velocity: 0.2
    rate_curve: {0: 0.7, 0.1: 1, 0.3: 0.45, 0.55: 0}
