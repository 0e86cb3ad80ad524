description: Each star splits into four, and the sky fills with crosses.
like: shell
sound: burst
burst: 16
speed: 480..540
drag: 1.5
life: 0.8..0.95
size: 6..7
brightness_curve: {0: 0.2, 0.2: 1, 1: 0.7}
size_curve: {0: 1, 1: 1}
children:
  - {effect: spark, on: flight, rate: 90}
  - on: death
    inherit_velocity: 0.15
    effect:
      sound: {name: crackle, duration: 0.2}
      burst: 4
      spread: ring
      speed: 230
      drag: 1.7
      gravity: 50
      life: 0.85..1.1
      size: 5.5
      brightness: 3.4
      brightness_curve: {0: 1.5, 0.6: 0.9, 1: 0}
      trails: {mode: history, length: 0.9, width: 4.5}
