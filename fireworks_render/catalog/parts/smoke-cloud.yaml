description: The thin, ragged cloud that hangs where a shell has been.
like: haze
burst: 1
speed: 10..50
velocity: [0, 70]
gravity: [48..66, -4..10]
life: 8..10
size: 1000..1350
size_curve: {0: 0.55, 0.12: 0.9, 1: 1.35}
brightness: 0.135
brightness_curve: {0: 0, 0.04: 0.25, 0.14: 0.9, 0.45: 1, 1: 0}
