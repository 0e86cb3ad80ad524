description: A cloud of stars that blink white as they sink.
like: shell
burst: 260
speed_jitter: 0.16
life: 2.4..3.4
color: "#e4ecff"
size: 4.4..5.6
brightness: 2
brightness_curve: {0: 0.05, 0.07: 0.7, 0.2: 0.4, 0.27: 1.1, 0.85: 0.9, 1: 0}
strobe: 5..8
strobe_from: 0.22
twinkle: 0
trails: {mode: fade, length: 0.25}
