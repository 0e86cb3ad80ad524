description: A steady jet of sparks from the ground.
position: [0.5, 0.97]
sound: hiss
color: "#ffa844"
rate: 2600
shape: cone
cone_angle: 9
speed: 300..1400
velocity: [-60..60, 0]
drag: 1..1.7
gravity: 520
wander: 260
noise: {strength: 70, frequency: 0.006, scroll: 2.5}
life: 0.5..2
size: 1.15
size_jitter: 0.55
brightness: 5
brightness_curve: {0: 0.5, 0.25: 1, 0.7: 0.6, 1: 0}
gradient: {0: "#ffd090", 0.2: color, 0.65: color, 1: "#d03808"}
twinkle: 0.6
trails: {length: 0.11, points: 3}
smoke: 0.017
children:
  - {effect: {like: snap, burst: 5, speed: 80..240, life: 0.08..0.2, brightness: 10}, on: 0.55, chance: 0.05}
