description: A sphere of stars that draw long golden tails and turn to colour at the tips.
like: shell
burst: 170
speed: {per_shot: 570..620}
life: 1.8..2.3
size: 4.2..5.4
gradient: {0: "#fff2d8", 0.08: "#ffc470", 0.16: "#ffb050", 0.28: color, 1: color}
trails: {mode: history, length: 0.9, points: 10, width: 3, tint: "#ff9a3c"}
brightness: 3.5..6
children:
  - effect: {like: spark, life: 0.5..1.3, speed: 2..20, gravity: 36}
    on: flight
    rate: 110
    rate_curve: {0: 1, 0.25: 0.6, 0.55: 0.1, 0.65: 0}
