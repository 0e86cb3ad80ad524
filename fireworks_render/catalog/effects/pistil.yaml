description: A peony with a second, smaller sphere of another colour at its heart.
like: shell
burst: 230
color: ["#4a7dff", "#ff3346", "#c455ff", "#3dff6e"]
parts:
  - like: shell
    launch: false
    sound: false
    flash: 0
    burst: 130
    speed: {per_shot: 280..305}
    life: 1.4..1.9
    size: 4..5
    brightness: 2.4
    color: "#ffd9a0"
    twinkle: 0.5
