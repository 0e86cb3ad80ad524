description: A peony with a second, smaller sphere of another colour at its heart.
like: shell
burst: 230
color: ["#4a7dff", "#ff3346", "#c455ff", "#3dff6e"]
parts:
  - like: shell
    launch: false
    sound: false
    flash: 0
    smoke: 0.2
    burst: 90
    speed: {per_shot: 260..285}
    life: 1.4..1.9
    color: "#ffb03c"
    twinkle: 0.6
