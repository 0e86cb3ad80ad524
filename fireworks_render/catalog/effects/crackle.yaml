description: Gold stars that end in a cloud of snapping sparks.
like: shell
sound: [burst, {name: crackle, delay: 0.85, duration: 0.95}]
color: "#ffa040"
burst: 110..160
thin_below: 0.8
speed_jitter: 0.2
life: 0.85..1.6
size: 1.3
brightness: 56
brightness_curve: {0: 0.6, 0.15: 1, 1: 0.1}
trails: {length: 1.4, points: 10}
speed: {per_shot: 600..700}
children:
  - {effect: dust, on: flight, rate: 120, inherit_velocity: 0.2, rate_curve: {0: 1, 0.9: 0}}
  - {effect: {like: snap, burst: 4, speed: 0..320, life: 0.01..0.35, brightness: 0.3,
              children: [{effect: snap, on: death}]}, on: death}
