description: Fine rays of colour with a second, smaller sphere at their centre.
like: shell
burst: {per_shot: 170..280}
trails: {length: 3, points: 22, taper: 0.15}
life: 1.25..1.85
size: {per_shot: 0.95..1.3}
brightness: {per_shot: 170..380}
brightness_curve: {0: 0.04, 0.14: 0.2, 0.3: 1, 0.62: 0.65, 0.86: 0.15, 1: 0}
size_jitter: 0.52
thin_below: 0.42
color: ["#2858ff", "#ff1424", "#a830ff", "#20ff50"]
twinkle: 0.65
parts:
  - like: shell
    launch: false
    sound: false
    flash: 0
    smoke: 0.2
    burst: 60..100
    thin_below: 0.7
    speed: {per_shot: 200..290}
    life: 1.1..1.6
    color: ["#ff9830", "#ff9830", "#ff2418", "#ffd8a8"]
    size: 1.1
    trails: {length: 2.6, points: 12, taper: 0.15}
