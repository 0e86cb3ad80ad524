description: A point of light that appears where a star has burnt out, and blinks as it sinks.
burst: 1
gravity: 45
drag: 2
life: 0.4..1.2
size: 2.2
size_jitter: 0.3
brightness: 16
brightness_curve: {0: 0, 0.15: 1, 0.6: 0.7, 1: 0}
color: "#fff0d8"
twinkle: 0.9
trails: false
