description: The smoke of the charge that lifts a shell. Its puffs spread downwind as they rise.
like: smoke-puff
burst: 4
angle: 70..100
speed: 5..90
drag: 1.3
gravity: [35..100, -4..-44]
life: 8..11
size: 70..150
size_curve: {0: 0.15, 0.03: 0.55, 0.1: 0.95, 0.35: 1.9, 1: 4}
brightness: 0.75
