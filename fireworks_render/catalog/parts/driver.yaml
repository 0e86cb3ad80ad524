description: One jet on the rim of a wheel.
orbit: {radius: 60, speed: 600}
rate: 1500
shape: cone
angle: -50
cone_angle: 7
speed: 380..720
drag: 1.2..2
gravity: 170
life: 0.3..1.2
size: 1.15
size_jitter: 0.5
brightness: 6
brightness_curve: {0: 0.6, 0.15: 1, 0.6: 0.6, 1: 0}
gradient: {0: "#ffe0b0", 0.15: color, 0.6: color, 1: "#d03808"}
twinkle: 0.6
trails: {length: 0.1, points: 3}
smoke: 0.007
parts:
  - {space: local, orbit: {radius: 60, speed: 600}, rate: 60, life: 0.034, size: 7, brightness: 16, halo: 0.1}
