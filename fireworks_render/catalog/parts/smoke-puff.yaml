description: The thick smoke of a bursting charge.
like: haze
burst: 3
speed: 10..75
drag: 2.2
gravity: [70..95, -13]
life: 9..11
size: 120..260
size_curve: {0: 0.15, 0.02: 0.62, 0.06: 0.9, 0.25: 1.35, 1: 2.3}
brightness: 0.75
brightness_curve: {0: 0, 0.012: 1, 0.08: 0.75, 0.25: 0.34, 0.6: 0.1, 1: 0}
