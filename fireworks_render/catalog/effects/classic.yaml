description: A flat disc of sparks in similar hues, as in many fireworks demos on the web.
position: [0.5, 0.35]
launch: true
sound: burst
flash: 0.4
color: random
burst: 80..150
spread: disc
speed: {per_shot: 150..280}
gravity: 260
drag: 0.907
life: 1.2..2.1
size: 3.6
hue_jitter: 20
brightness: 3
brightness_curve: {0: 0.3, 0.1: 1, 0.9: 1, 1: 0}
gradient: {0: "#fff4e4", 0.2: color, 1: color 40%}
