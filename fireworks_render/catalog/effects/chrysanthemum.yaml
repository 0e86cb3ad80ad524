description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: {per_shot: 220..350}
thin_below: 0.42
life: 1.3..2
gradient: {0: "#ffb060", 0.06: "#ff8030", 0.18: "#ff9038", 0.28: color, 1: color}
size: {per_shot: 0.85..1.2}
brightness: {per_shot: 140..330}
brightness_curve: {0: 0.2, 0.15: 0.45, 0.28: 0.48, 0.42: 1, 0.7: 0.6, 0.88: 0.16, 1: 0}
size_jitter: 0.55
trails: {length: 3.4, points: 24, taper: 0.16}
twinkle: 0.7
children:
  - effect: {like: gold-dust, life: 0.4..1.2, speed: 20..170, brightness: 3}
    on: flight
    rate: 55
    rate_curve: {0: 0.6, 0.1: 1, 0.4: 0.5, 0.75: 0}
gravity: [{per_shot: -20..20}, {per_shot: 60..105}]
