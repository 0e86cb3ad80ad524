description: A curtain of sparks pouring from a line.
position: [0.5, 0.2]
sound: hiss
color: "#ffc878"
rate: 1300
shape: rectangle
box: [1500, 3]
angle: 250..290
speed: 10..120
drag: 1
gravity: 220..460
wander: 90
life: 0.9..3.2
size: 1.3..2.8
brightness: 1..5
brightness_curve: {0: 1, 0.15: 1, 0.7: 0.7, 1: 0}
gradient: {0: white, 0.25: color, 0.7: color, 1: "#f07828"}
twinkle: 0.7
smoke: 0.008
