description: A steady jet of sparks from the ground.
position: [0.5, 0.97]
sound: hiss
color: "#ffbb5c"
rate: 900
shape: cone
cone_angle: 11
speed: 380..1080
drag: 1.2
gravity: 520
wander: 260
life: 0.8..2
size: 2..3.4
brightness: 2.2
brightness_curve: {0: 0.35, 0.25: 1, 0.7: 0.7, 1: 0}
gradient: {0: "#fff2d8", 0.35: color, 0.75: color, 1: "#e04a1c"}
twinkle: 0.4
smoke: 0.02
children:
  - {effect: {like: snap, burst: 5, speed: 80..200, size: 2, brightness: 2.2}, on: 0.55, chance: 0.06}
