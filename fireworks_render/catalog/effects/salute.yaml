description: A white flash and a hard bang.
like: shell
sound: salute
flash: 3
color: "#eef2ff"
burst: 900
spread: disc
speed: 900..4200
lopsided: 0.12
missing: 0
drag: 7..11
life: 0.15..0.8
size: 1.6
size_jitter: 0.5
brightness: 90
brightness_curve: {0: 0.4, 0.15: 1, 0.5: 0.5, 1: 0}
gradient: {0.5: color, 1: "#ff9a48"}
halo: 0
trails: {length: 0.2, points: 5}
smoke: 4
tilt: 0
parts:
  - {like: break, burst: 9, life: 0.15..0.3, size: 10..60, brightness: 3, gradient: {0: white, 1: color}}
