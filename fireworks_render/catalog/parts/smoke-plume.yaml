description: The smoke of the charge that lifts a shell.
like: smoke-puff
burst: 3
brightness: 1.2
angle: 80..100
speed: 10..110
drag: 1.3
gravity: [62, -9]
life: 8..11
size: 55..95
size_curve: {0: 0.2, 0.03: 0.7, 0.1: 1.1, 0.35: 1.8, 1: 4}
