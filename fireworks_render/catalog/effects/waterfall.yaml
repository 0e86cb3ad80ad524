description: A curtain of sparks pouring from a line.
position: [0.5, 0.2]
sound: hiss
color: "#ffd9a0"
rate: 1500
shape: rectangle
box: [1000, 3]
angle: 250..290
speed: 10..120
drag: 1
gravity: 330
wander: 90
life: 1.4..3.2
size: 2..3.2
brightness: 1.5
brightness_curve: {0: 1, 0.15: 1, 0.7: 0.7, 1: 0}
gradient: {0: white, 0.25: color, 0.7: color, 1: "#f07828"}
twinkle: 0.45
smoke: 0.008
