description: A spray of stars fired straight from the ground.
position: [0.5, 1]
sound: [lift, pop]
flash: 0.6
smoke: 0.6
color: pyro
burst: 36..70
thin_below: 0.6
shape: cone
cone_angle: 24
angle: {per_shot: 78..102}
speed: 350..1800
lopsided: 0.15..0.45
drag: 1.5..3
gravity: [{per_shot: -10..10}, 220]
wander: 40
life: 0.6..1.25
size: 1.35
size_jitter: 0.55
brightness: 300
brightness_curve: {0: 0.2, 0.2: 1, 0.6: 0.55, 1: 0}
gradient: {0: "#ffb868", 0.15: color, 1: color}
twinkle: 0.35
trails: {stroke: fade, length: 2.1, points: 16, taper: 0.08}
delay: 0..0.14
children:
  - {effect: dust, on: flight, rate: 50, rate_curve: {0: 1, 0.5: 0}}
parts: [{like: muzzle, burst: 50, cone_angle: 24}]
