description: Each star splits into four, and the sky fills with crosses.
like: shell
sound: burst
burst: 20
speed: 480..540
drag: 1.5
life: 0.8..0.95
size: 6..7
brightness_curve: {0: 0.2, 0.2: 1, 1: 0.7}
size_curve: {0: 1, 1: 1}
children:
  - {effect: spark, on: flight, rate: 90}
  - on: death
    inherit_velocity: 0.25
    effect:
      sound: {name: crackle, duration: 0.2}
      burst: 4
      spread: ring
      tilt: 0..55
      speed: 230..310
      drag: 1.7
      gravity: 60
      life: 0.8..1.2
      size: 4..5
      brightness: 6
      brightness_curve: {0: 1.3, 0.7: 0.8, 1: 0}
      trails: {mode: history, length: 0.9, width: 2.2}
      children:
        - {effect: {like: tinted-spark, speed: 2..24}, on: flight, rate: 80, rate_curve: {0: 1, 0.9: 0}}
