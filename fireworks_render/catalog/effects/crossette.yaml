description: Each star splits into four, and the sky fills with crosses.
like: shell
burst: 16..24
speed: 480..560
drag: 1.5
life: 0.7..1
size: 1.7
size_jitter: 0.15
brightness_curve: {0: 0.5, 0.2: 0.8, 1: 0.4}
size_curve: {0: 1, 1: 1}
trails: {length: 1.6, points: 12}
children:
  - {effect: dust, on: flight, rate: 420, inherit_velocity: 0.15}
  - {effect: {like: snap, burst: 8, speed: 100..400}, on: death}
  - on: death
    inherit_velocity: 0.25
    effect:
      sound: {name: crackle, duration: 0.2}
      burst: 4
      spread: ring
      tilt: 0..55
      speed: 220..330
      lopsided: 0.15
      drag: 1.7
      gravity: [30, 150]
      life: 0.7..1.3
      size: 1.7
      size_jitter: 0.2
      brightness: 70
      brightness_curve: {0: 1, 0.6: 0.4, 1: 0}
      trails: {stroke: fade, length: 2, points: 14}
      children:
        - {effect: {like: gold-dust, life: 0.3..0.9}, on: flight, rate: 260, rate_curve: {0: 1, 0.9: 0}}
