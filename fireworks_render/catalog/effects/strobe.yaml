description: A cloud of stars that blink white as they sink.
like: shell
burst: 260
speed_jitter: 0.16
life: 2.4..3.4
color: "#e4ecff"
size: 3.2..4.6
brightness: 5..9
brightness_curve: {0: 0.01, 0.07: 0.25, 0.2: 0.12, 0.27: 1.1, 0.85: 0.9, 1: 0}
strobe: 5..8
strobe_from: 0.22
twinkle: 0
trails: {mode: fade, length: 0.25}
smoke: 0.4
