description: The thin, ragged cloud that hangs where a shell has been.
like: haze
speed: 20..70
velocity: [0, 50]
life: 9..11
size: 680..860
size_curve: {0: 0.6, 0.2: 0.95, 1: 1.25}
brightness: 0.06
brightness_curve: {0: 0, 0.06: 0.1, 0.28: 1, 0.6: 0.55, 1: 0}
