description: A puff of the smoke that stars leave. It shows only where light falls on it.
speed: 8..40
drag: 0.7
gravity: [9, -5]
life: 3..5.5
size: 24..64
size_curve: {0: 0.45, 0.3: 1, 1: 1.7}
brightness_curve: {0: 0, 0.12: 1, 0.45: 0.5, 1: 0}
color: white
trails: false
brightness: 0.1..2.6
