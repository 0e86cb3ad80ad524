description: Soft flakes drifting down the whole frame. In a frame wider than 2.4:1, widen its `box`.
position: [0.5, -0.02]
color: "#eef4ff"
rate: 170
shape: rectangle
box: [2600, 0]
velocity: [0, 90]
gravity: 70..130
drag: 1
wander: 130
life: 16
size: 2.4..6.5
brightness: 0.4..1.5
brightness_curve: {0.9: 1, 1: 0}
trails: false
parts:
  - {rate: 26, shape: rectangle, box: [2600, 0], velocity: [0, 170], gravity: 160..230, drag: 1,
     wander: 240, life: 12, size: 8..15, brightness: 0.4..0.8, trails: false}
