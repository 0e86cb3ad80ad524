description: A small planet inside a wide, tilted ring.
like: shell
color: ["#4a7dff", "#ff3346", "#c455ff"]
burst: 190
speed: 340
size: 4.4..5.4
brightness: 2.6
life: 1.7..2.1
parts:
  - {like: ring, launch: false, sound: false, flash: 0, color: "#ffd08a", burst: 96, speed: 740,
     tilt: {per_shot: 69..75}, size: 5.5..6.5}
