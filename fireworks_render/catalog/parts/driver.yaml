description: One jet on the rim of a wheel.
orbit: {radius: 60, speed: 600}
rate: 650
shape: cone
angle: -50
cone_angle: 8
speed: 480..700
drag: 1.5
gravity: 150
life: 0.5..1.15
size: 1.4..2.8
brightness: 2..7
brightness_curve: {0: 0.3, 0.15: 1, 0.6: 0.7, 1: 0}
gradient: {0: white, 0.25: color, 0.7: color, 1: "#e04a1c"}
twinkle: 0.6
smoke: 0.015
parts:
  - {space: local, orbit: {radius: 60, speed: 600}, rate: 60, life: 0.034, size: 13, brightness: 8}
