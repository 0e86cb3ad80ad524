description: The sparks of a text cue. Size counts in gaps between sparks, and life in falls.
sound: burst
flash: 0.8
color: "#ffc35c"
spread: sphere
speed: 2600
life: 0.55..1
gravity: 90..260
drag: 1.3
wander: 420
size: 0.5..0.82
size_curve: {0: 1, 1: 0.45}
brightness: 0.5..0.85
brightness_curve: {0: 1, 0.2: 2.2, 0.6: 1.6, 1: 0}
hue_jitter: 5
twinkle: 0.42
smoke: 0.02
children:
  - {effect: {like: glitter, gravity: 150, drag: 2.5, brightness: 0.7}, on: flight, rate: 0.45}
