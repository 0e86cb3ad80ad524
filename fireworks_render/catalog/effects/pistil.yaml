description: Fine strands of colour with a second, smaller sphere at their heart.
like: shell
burst: 140..220
trails: {length: 2.6, points: 26, taper: 0.22}
life: 1..2.1
size: {per_shot: 1.05..1.5}
brightness: {per_shot: 220..400}
brightness_curve: {0: 0.12, 0.18: 0.9, 0.4: 0.85, 0.65: 0.34, 0.85: 0.08, 1: 0}
size_jitter: 0.48
drag: 1.35..1.8
speed: {per_shot: 570..660}
speed_jitter: 0.2
thin_below: 0.85
color: ["#2858ff", "#ff1424", "#a830ff", "#20ff50"]
twinkle: 0.6
parts:
  - like: shell
    launch: false
    sound: false
    flash: 0
    smoke: 0.2
    burst: 60..100
    thin_below: 1
    speed: {per_shot: 240..320}
    life: 0.8..1.6
    color: ["#ffa030", "#ffa030", "#ffe8c8"]
    size: 1.3
    trails: {length: 2.2, points: 14, taper: 0.2}
