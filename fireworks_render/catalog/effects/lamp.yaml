description: A clay oil lamp with a calm flame.
position: [0.5, 0.88]
color: "#ff9440"
space: local
rate: 30
velocity: [-8..8, -150..-140]
life: 0.4..0.5
sprite: flame
blend: screen
size: 150..160
size_curve: {0: 0.2, 0.5: 0.95, 1: 1.1}
gradient: {0: color 0%, 0.15: color 70%, 0.6: color 70%, 1: color 0%}
trails: false
layer: 2  # It stands by the camera, in front of a place's near land.
parts:
  - {like: handle, sprite: bowl, size: 200}
  - {space: local, rate: 20, life: 0.4, size: 40, velocity: [0, -140], brightness: 0.12,
     brightness_curve: {0: 0, 0.5: 1, 1: 0}, trails: false}
