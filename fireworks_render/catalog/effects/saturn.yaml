description: A small planet inside a wide, tilted ring.
like: shell
color: ["#2858ff", "#ff1424", "#a830ff"]
burst: 150..190
speed: 330
lopsided: 0.05
missing: 0
velocity: [0, 0]
life: 1.6..2.1
gravity: 76
drag: 1.7
parts:
  - {like: ring, launch: false, sound: false, flash: 0, color: "#ffb860", burst: 96, speed: 930,
     tilt: {per_shot: 69..75}, size: 3}
