description: A white flash and a hard bang.
like: shell
sound: salute
flash: 3
color: "#eef2ff"
burst: 700
spread: disc
speed: 1200..4600
drag: 8
life: 0.2..0.7
size: 1.6..2.8
brightness: 8
brightness_curve: {0: 0.2, 0.15: 1, 0.5: 0.7, 1: 0}
smoke: 4
tilt: 0
parts:
  - {like: break, burst: 8, life: 0.2, size: 14..70, gradient: {0: white, 1: color}}
