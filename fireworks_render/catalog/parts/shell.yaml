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
speed: {per_shot: 700..800}
speed_jitter: 0.1
lopsided: 0.04..0.14
missing: -0.2..0.12
velocity: [{per_shot: -50..50}, {per_shot: -70..20}]
drag: 2..2.2
gravity: 76
wander: 60
life: 1.4..2.3
size: {per_shot: 1.9..2.5}
size_jitter: 0.36
brightness: {per_shot: 34..90}
brightness_curve: {0: 0.25, 0.08: 0.7, 0.22: 1, 0.5: 0.7, 0.85: 0.25, 1: 0}
size_curve: {0: 0.8, 0.15: 1, 0.8: 0.9, 1: 0.5}
# The priming burns orange before the colour lights.
gradient: {0: "#ffc888", 0.07: "#ff9848", 0.14: color, 1: color}
hue_jitter: 4
halo: 0.3
twinkle: 0.25
trails: {width: 0.2, points: 9}  # A thread, as long as the scene's trails.
parts: [break, strays]
