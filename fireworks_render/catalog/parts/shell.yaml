description: What aerial shells share. A rocket, a bang, a flash and a sphere of burning stars.
position: [0.5, 0.38]
launch: true
sound: burst
flash: 1
smoke: 1
color: pyro
burst: 150..240
spread: sphere
tilt: 20..160
speed: {per_shot: 690..790}
speed_jitter: 0.15
lopsided: 0.07..0.19
missing: -0.2..0.12
velocity: [{per_shot: -130..50}, {per_shot: -170..-30}]
drag: 1.8..2.3
gravity: [{per_shot: 5..95}, {per_shot: 110..190}]  # With the breeze aloft.
wander: 45
life: 1.1..2.4
size: {per_shot: 1.3..1.7}
size_jitter: 0.42
brightness: {per_shot: 36..80}
brightness_curve: {0: 0.45, 0.12: 0.75, 0.35: 1, 0.6: 0.7, 0.85: 0.18, 1: 0}
size_curve: {0: 0.8, 0.15: 1, 0.8: 0.9, 1: 0.5}
# The priming burns orange before the colour lights.
gradient: {0: "#ffb468", 0.07: "#ff8430", 0.14: color, 1: color}
hue_jitter: 4
halo: 0.3
twinkle: 0.15
trails: {stroke: fade, length: 3.4, points: 24}
parts: [break, strays]
