description: A peony with a second, smaller sphere of another colour at its heart.
like: peony
burst: 120..200
trails: {length: 3.4, points: 24}
life: 1.1..2.4
children: false
color: ["#2858ff", "#ff1424", "#a830ff", "#20ff50"]
parts:
  - like: shell
    launch: false
    sound: false
    flash: 0
    smoke: 0.2
    burst: 60..100
    thin_below: 1
    speed: {per_shot: 270..370}
    life: 0.7..1.6
    color: ["#ffa030", "#ffa030", "#ffe8c8"]
    brightness: 24
    children: [{effect: dust, on: flight, rate: 150, rate_curve: {0: 1, 0.7: 0}}]
