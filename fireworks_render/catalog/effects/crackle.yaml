description: Gold stars that end in a cloud of snapping sparks.
like: shell
sound: [burst, {name: crackle, delay: 0.85, duration: 0.95}]
color: "#ffa040"
burst: 70..100
thin_below: 0.8
speed_jitter: 0.14
life: 0.85..1.6
size: 1.3
brightness: 90
brightness_curve: {0: 0.6, 0.15: 1, 1: 0.1}
trails: {length: 1.9, points: 14}
speed: {per_shot: 600..700}
children:
  - {effect: {like: snap, burst: 3, speed: 0..320, life: 0.01..0.35, brightness: 0.3,
              children: [{effect: {like: snap, burst: 6..14}, on: death}]}, on: death}
