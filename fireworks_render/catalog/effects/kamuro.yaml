description: A dense crown of glittering gold that hangs and slowly falls.
like: shell
position: [0.5, 0.34]
color: "#ffc470"
burst: 230
speed: {per_shot: 560..600}
speed_jitter: 0.08
drag: 1.5
gravity: 88
life: 3.4..4.5
size: 2.8..3.6
brightness: 2.2
twinkle: 0.55
trails: {mode: history, length: 4, points: 20, width: 2, tint: "#f09a40"}
brightness_curve: {0: 0.02, 0.08: 0.8, 0.3: 1, 0.85: 0.7, 1: 0}
children:
  - effect: {like: tinted-spark, life: 0.7..1.6, speed: 2..30, gravity: 40, twinkle: 0.9}
    on: flight
    rate: 34
    rate_curve: {0: 1, 0.6: 0.7, 0.92: 0}
