description: A rising, curling plume.
position: [0.5, 0.92]
color: "#aab0bc"
rate: 330
shape: circle
radius: 8
speed: 0..34
velocity: [0, -190..-140]
gravity: [6, -46]
drag: 0.4
noise: {strength: 260, frequency: 0.006, scroll: 0.6, octaves: 3}
life: 3.5..5.5
size: 22..60
size_curve: {0: 0.25, 0.4: 1, 1: 1.9}
blend: normal
gradient: {0: color 0%, 0.04: color 8%, 0.4: color 4%, 1: color 0%}
trails: false
