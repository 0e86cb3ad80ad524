description: A spray of stars fired straight from the ground.
position: [0.5, 1]
sound: [lift, pop]
flash: 0.6
smoke: 0.6
color: pyro
burst: 110
shape: cone
cone_angle: 20
speed: 750..1750
drag: 2
gravity: 240
life: 0.9..1.6
size: 4.4..6
brightness: 3.2
brightness_curve: {0: 0.1, 0.12: 1.1, 0.65: 0.8, 1: 0}
gradient: {0: "#fff2d8", 0.2: color, 1: color}
children:
  - {effect: spark, on: flight, rate: 80, rate_curve: {0: 1, 0.6: 0}}
