description: One tilted circle of stars.
like: shell
burst: 56..76
spread: ring
tilt: {per_shot: 25..62}
speed_jitter: 0.03
lopsided: 0.03..0.08
missing: -0.08..0.05
drag: 2.1
wander: 30
size: 2.5
size_jitter: 0.22
brightness: {per_shot: 50..80}
life: 1.5..2.2
velocity: [-16..16, -16..16]
speed: {per_shot: 700..800}
gravity: 76
brightness_curve: {0: 0.3, 0.2: 1, 0.5: 0.7, 0.85: 0.25, 1: 0}
trails: {length: 0.35, points: 4}
children:
  - {effect: {like: dust, brightness: 1.2}, on: flight, rate: 120, inherit_velocity: 0.2, rate_curve: {0: 1, 0.35: 0}}
parts: [break]
