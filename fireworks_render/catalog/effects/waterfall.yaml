description: A curtain of sparks pouring from a line.
position: [0.5, 0.2]
sound: hiss
color: "#ffa848"
rate: 3400
shape: rectangle
box: [1500, 3]
angle: 250..290
speed: 10..120
drag: 1
gravity: 200..460
wander: 70
noise: {strength: 40, frequency: 0.005, scroll: 0.4}
life: 0.5..3.2
size: 1.1
size_jitter: 0.55
brightness: 5
brightness_curve: {0: 1.6, 0.15: 1, 0.7: 0.6, 1: 0}
gradient: {0: "#ffe0b0", 0.12: color, 0.6: color, 1: "#d84810"}
twinkle: 0.7
trails: {length: 0.2, points: 3}
smoke: 0.003
