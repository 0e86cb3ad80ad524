description: Rays of colour that go dark for a moment, then light again as a ring of pearls.
like: shell
burst: {per_shot: 110..190}
thin_below: 0.5
speed: {per_shot: 640..700}
speed_jitter: 0.07
life: 0.75..1.05
size: 1.2
brightness: {per_shot: 130..270}
brightness_curve: {0: 0.25, 0.3: 1, 0.7: 0.6, 1: 0}
trails: {length: 2.8, points: 16, taper: 0.08}
children:
  - {effect: {like: pearl, life: 0.7..1.4, brightness: 22, twinkle: 0.6}, on: death, inherit_velocity: 1}
