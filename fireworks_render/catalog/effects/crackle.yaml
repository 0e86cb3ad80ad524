description: Gold stars that end in a cloud of snapping sparks.
like: shell
sound: [burst, {name: crackle, delay: 0.85, duration: 0.95}]
color: "#ffb050"
burst: 150
speed_jitter: 0.2
life: 0.85..1.6
size: 3.4..4.2
brightness: 2
brightness_curve: {0: 0.05, 0.15: 1, 1: 0.3}
children:
  - {effect: spark, on: flight, rate: 30}
  - {effect: {like: snap, burst: 2, speed: 0..200, life: 0.01..0.25, brightness: 0.3,
              children: [{effect: snap, on: death}]}, on: death}
