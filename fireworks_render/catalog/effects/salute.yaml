description: A white flash and a hard bang.
like: shell
sound: salute
flash: 3
color: "#eef2ff"
burst: 420
spread: disc
speed: 900..3400
drag: 8
life: 0.2..0.7
size: 2..3.2
brightness: 4
brightness_curve: {0: 0.2, 0.15: 1, 0.5: 0.7, 1: 0}
smoke: 4
parts:
  - {like: break, burst: 8, life: 0.3, size: 20..100, gradient: {0: white, 1: color}}
