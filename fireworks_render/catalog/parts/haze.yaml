description: A puff of the smoke that stars leave. It shows only where light falls on it.
speed: 5..26
drag: 0.7
gravity: [4, -5]
life: 3..5.5
size: 34..70
size_curve: {0: 0.45, 0.3: 1, 1: 1.7}
brightness_curve: {0: 0, 0.12: 1, 0.45: 0.5, 1: 0}
color: white
trails: false
