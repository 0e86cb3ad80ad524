description: The base of all aerial shells. It has a rocket, a bang, a flash and a sphere of burning stars.
position: [0.5, 0.38]
launch: true
sound: burst
flash: 1
smoke: 1
color: pyro
burst: 150..240
spread: sphere
tilt: 20..160
speed: {per_shot: 560..630}
speed_jitter: 0.09
lopsided: 0.04..0.15
missing: -0.25..0.1
velocity: [{per_shot: -35..35}, {per_shot: -50..0}]
drag: 1.5..1.66
gravity: [{per_shot: -20..20}, {per_shot: 45..90}]
wander: 14
life: 1.2..1.85
size: {per_shot: 1.3..1.7}
size_jitter: 0.44
brightness: {per_shot: 100..190}
brightness_curve: {0: 0.14, 0.12: 0.5, 0.3: 1, 0.6: 0.65, 0.85: 0.2, 1: 0}
size_curve: {0: 0.8, 0.15: 1, 0.8: 0.9, 1: 0.5}
# A star's outer coat burns orange before its own colour lights.
gradient: {0: "#ff9a48", 0.04: color, 1: color}
hue_jitter: 4
halo: 0.12
twinkle: 0.4
trails: {stroke: fade, points: 8}
parts: [break, core, strays]
