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
speed: {per_shot: 570..620}
speed_jitter: 0.07
drag: 1.65
gravity: 66
life: 1.5..2.4
size: 3..4.8
brightness: 3.6..8
# Stars light as they part, which keeps the break from being one white blob.
brightness_curve: {0: 0.012, 0.04: 0.09, 0.1: 0.45, 0.22: 1, 0.5: 0.95, 0.85: 0.6, 1: 0}
size_curve: {0: 0.8, 0.15: 1, 0.8: 0.9, 1: 0.5}
gradient: {0: "#ffe2b0", 0.1: color, 1: color}
hue_jitter: 5
twinkle: 0.28
parts: [break]
