description: What aerial shells share. A rocket, a bang, a flash and a sphere of burning stars.
position: [0.5, 0.38]
launch: true
sound: burst
flash: 1
smoke: 1
color: pyro
burst: 200
spread: sphere
tilt: 20..160
speed: {per_shot: 620..680}
speed_jitter: 0.04
drag: 2
gravity: 62
life: 1.6..2.3
size: 5..6.4
brightness: 3.2
# Stars light as they part, which keeps the break from being one white blob.
brightness_curve: {0: 0.05, 0.1: 1.25, 0.3: 1, 0.7: 0.7, 1: 0}
size_curve: {0: 0.8, 0.15: 1, 0.7: 0.9, 1: 0.45}
gradient: {0: "#fff2d8", 0.14: color, 1: color}
hue_jitter: 5
twinkle: 0.15
