description: A piece of the thin line of smoke behind a star.
like: haze
speed: 0
gravity: [38, -4]
life: 3.5..4.5
size: 8
size_curve: {0: 0.8, 0.3: 1.2, 1: 3}
brightness: 0.2
brightness_curve: {0: 0, 0.03: 0, 0.12: 1, 0.4: 0.5, 0.7: 0.16, 1: 0}
