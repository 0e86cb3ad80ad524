description: Slanting streaks across the whole frame.
position: [0.5, -0.05]
color: "#b4cdf0"
rate: 420
shape: rectangle
box: [2800, 60]
angle: 260..262
speed: 1300..2100
life: 1.6
size: 1.6..3
brightness: 0.2..0.8
trails: {mode: history, length: 0.07, points: 3}
