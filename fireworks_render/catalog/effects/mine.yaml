description: A spray of stars fired straight from the ground.
position: [0.5, 1]
sound: [lift, pop]
flash: 0.6
smoke: 0.6
color: pyro
burst: 45..100
thin_below: 0.6
shape: cone
cone_angle: 20
angle: {per_shot: 82..98}
speed: 600..1750
lopsided: 0.1..0.3
drag: 2
gravity: [{per_shot: 10..110}, 300]
wander: 80
life: 0.6..1.6
size: 1.7
size_jitter: 0.42
brightness: 130
brightness_curve: {0: 0.4, 0.15: 1, 0.6: 0.55, 1: 0}
gradient: {0: "#ffc888", 0.15: color, 1: color}
halo: 0.3
twinkle: 0.25
trails: {stroke: fade, length: 1.5, points: 12, taper: 0.12}
children:
  - {effect: dust, on: flight, rate: 160, inherit_velocity: 0.2, rate_curve: {0: 1, 0.5: 0}}
parts: [{like: muzzle, burst: 160, cone_angle: 24}]
