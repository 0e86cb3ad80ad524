description: The thick smoke of a bursting charge.
like: haze
burst: 3
speed: 10..75
drag: 2.2
gravity: [29, -9]
life: 9..11
size: 70..125
size_curve: {0: 0.15, 0.02: 0.62, 0.06: 0.9, 0.25: 1.35, 1: 2.3}
brightness: 1.5
brightness_curve: {0: 0, 0.012: 1, 0.08: 0.8, 0.25: 0.42, 0.6: 0.14, 1: 0}
