description: Glowing specks that swirl upward from below.
position: [0.5, 1.01]
color: "#ff8a2a"
rate: 170
shape: rectangle
box: [1700, 0]
velocity: [-30..30, -260..-70]
gravity: -40
drag: 0.4
noise: {strength: 170, frequency: 0.005, scroll: 0.25, octaves: 2}
life: 2..5.5
size: 1.4..5
brightness: 1.5..6
brightness_curve: {0: 1, 0.6: 0.6, 1: 0}
gradient: {0: "#ffd080", 0.3: color, 1: "#d82c10"}
twinkle: 0.45
trails: {length: 0.3}
