description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: {per_shot: 180..340}
thin_below: 0.42
life: 1.3..2
gradient: {0: "#ffa858", 0.05: "#ff7824", 0.16: "#ff8830", 0.27: color, 1: color}
size: {per_shot: 0.85..1.2}
brightness: {per_shot: 110..340}
brightness_curve: {0: 0.14, 0.15: 0.42, 0.28: 0.45, 0.42: 1, 0.7: 0.55, 0.88: 0.14, 1: 0}
size_jitter: 0.48
trails: {length: 3.1, points: 24, taper: 0.1}
twinkle: 0.45
children:
  - effect: {like: dust, life: 0.3..1, brightness: 1.6}
    on: flight
    rate: 36
    rate_curve: {0: 0.7, 0.1: 1, 0.3: 0.45, 0.5: 0}
