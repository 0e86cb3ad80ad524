description: A white flash and a hard bang.
like: shell
sound: salute
flash: 3
color: "#eef2ff"
burst: 420
spread: disc
speed: 500..1900
drag: 8
life: 0.15..0.6
size: 2.4..4
brightness: 4
brightness_curve: {0: 1, 0.4: 0.8, 1: 0}
smoke: 4
parts:
  - {burst: 1, life: 0.24, size: 170, brightness: 5, trails: false,
     size_curve: {0: 0.7, 0.2: 1, 1: 0.6}, brightness_curve: {0: 1, 0.3: 0.45, 0.6: 0.08, 1: 0}}
