description: A loose puff of the smoke that a few stars leave. Its `brightness` is its density.
burst: 1
speed: 2..14
drag: 1.2
gravity: [44, -6]
life: 6..8.5
size: 180..380
size_curve: {0: 0.3, 0.12: 0.75, 1: 1.6}
brightness: 0.08
brightness_curve: {0: 0, 0.1: 1, 0.3: 0.6, 0.6: 0.25, 1: 0}
color: white
trails: false
