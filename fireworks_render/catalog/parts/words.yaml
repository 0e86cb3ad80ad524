description: The sparks of a text cue. Size counts in gaps between sparks, and life in falls.
sound: burst
flash: 0.8
color: "#ffbc52"
burst: 1  # One for each point of the figure.
spread: sphere
speed: 1800..3800
life: 0.55..1
gravity: 160..520
drag: 1.3
wander: 520
size: 0.3..0.68
size_curve: {0: 1, 1: 0.45}
brightness: 1.2..2.9
brightness_curve: {0: 1, 0.2: 1.7, 0.6: 1.2, 1: 0}
hue_jitter: 5
twinkle: 0.6
smoke: 0.02
parts:
  - break
  - {like: tinted-spark, burst: 420, spread: sphere, speed: 1100..1500, drag: 3.4, life: 0.35..0.9,
     size: 2..3, brightness: 3, trails: fade}
children:
  - effect: {like: glitter, speed: 10..110, gravity: 170, drag: 2.2, brightness: 1.3}
    on: flight
    rate: 0.5
  - effect: {like: tinted-spark, speed: 10..90, gravity: 300, drag: 2, life: 0.3..0.9, brightness: 1.6}
    on: flight
    rate: 0.9
