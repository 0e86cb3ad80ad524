description: A steady jet of sparks from the ground.
position: [0.5, 0.97]
sound: hiss
color: "#ffbb5c"
rate: 1500
shape: cone
cone_angle: 13
speed: 420..1380
drag: 1.2
gravity: 520
wander: 260
life: 0.8..2
size: 1.3..2.6
brightness: 1.5..5
brightness_curve: {0: 0.15, 0.25: 1, 0.7: 0.7, 1: 0}
gradient: {0: "#fff2d8", 0.35: color, 0.75: color, 1: "#e04a1c"}
twinkle: 0.6
smoke: 0.03
children:
  - {effect: {like: snap, burst: 5, speed: 80..200, size: 2, brightness: 2.2}, on: 0.55, chance: 0.06}
