description: The thin, ragged cloud that hangs where a shell has been.
like: haze
burst: 0..1  # A few thick clouds keep their shape, where many thin ones would make fog.
speed: 20..70
velocity: [0, 50]
gravity: [45..95, -6..8]
life: 10..11.5
size: 700..1000
size_curve: {0: 0.6, 0.2: 0.95, 1: 1.3}
brightness: 0.24
brightness_curve: {0: 0, 0.08: 0.1, 0.3: 0.8, 0.7: 1, 1: 0}
