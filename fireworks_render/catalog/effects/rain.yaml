description: Slanting streaks across the whole frame.
position: [0.5, -0.05]
color: "#b4cdf0"
rate: 900
shape: rectangle
box: [2800, 60]
angle: 260..262
speed: 1100..2400
life: 1.6
size: 1..3.2
brightness: 0.2..0.8
trails: {mode: history, length: 0.07, points: 3}
