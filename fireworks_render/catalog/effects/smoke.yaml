description: A rising, curling plume.
position: [0.5, 0.92]
color: "#aab0bc"
rate: 90
shape: circle
radius: 10
speed: 0..26
velocity: [0, -190..-140]
gravity: [6, -46]
drag: 0.4
noise: {strength: 130, frequency: 0.005, scroll: 0.55, octaves: 3}
life: 3.5..5.5
size: 50..90
size_curve: {0: 0.25, 0.4: 1, 1: 1.9}
blend: normal
gradient: {0: color 0%, 0.04: color 13%, 0.4: color 6%, 1: color 0%}
trails: false
