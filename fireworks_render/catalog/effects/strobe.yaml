description: A cloud of stars that blink white as they sink.
like: shell
burst: 130..180
thin_below: 1
speed_jitter: 0.14
life: 2..3.2
color: "#e4ecff"
size: 1.9
brightness: 14
brightness_curve: {0: 0.1, 0.07: 0.5, 0.2: 0.15, 0.27: 1.1, 0.85: 0.7, 1: 0}
strobe: 5..8
strobe_from: 0.22
halo: 0
twinkle: 0
trails: false
smoke: 0.4
gravity: [{per_shot: -10..10}, 60]
parts: [break]
