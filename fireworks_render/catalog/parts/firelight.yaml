description: The hot centre of a flame, and the flickering glow around it.
rate: 26
velocity: [-30..30, -340]
life: 0.22
sprite: flame
size: 120..150
size_curve: {0: 0.6, 1: 1.1}
brightness: 1.5
brightness_curve: {0: 0, 0.25: 1, 1: 0}
trails: false
parts:
  - {space: local, rate: 14, life: 0.3, size: 330, velocity: [0, -500], brightness: 0.001..0.004,
     brightness_curve: {0: 0, 0.5: 1, 1: 0}, trails: false}
