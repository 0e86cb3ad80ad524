description: A curtain of sparks pouring from a line.
position: [0.5, 0.2]
sound: hiss
color: "#ffa848"
# A row of burning lances, each of which pours its own stream.
burst: 64
restart: true
shape: rectangle
box: [1500, 3]
life: 0.6..1.6
size: 3
size_jitter: 0.25
brightness: 10
brightness_curve: {0: 0.2, 0.2: 1, 0.8: 1, 1: 0}
halo: 0.3
twinkle: 0.5
trails: false
children:
  - on: flight
    rate: 55
    effect:
      angle: 245..295
      speed: 10..120
      drag: 1
      gravity: 200..460
      wander: 70
      noise: {strength: 30, frequency: 0.005, scroll: 0.4}
      life: 0.6..3.2
      size: 1.3
      size_jitter: 0.5
      brightness: 5
      brightness_curve: {0: 1, 0.7: 0.6, 1: 0}
      gradient: {0: "#ffe0b0", 0.12: color, 0.6: color, 1: "#d84810"}
      twinkle: 0.7
      trails: {length: 0.2, points: 3}
      smoke: 0.002
