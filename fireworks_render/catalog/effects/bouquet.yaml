description: A shell that bursts almost unseen and scatters small shells, which then open together.
like: shell
flash: 0.4
burst: 16..22
speed: 440..720
drag: 1.7
life: 0.7..1.1
size: 1.6
size_jitter: 0.15
brightness: 2
color: {mix: pyro}
gradient: {0: "#ffc880", 1: "#ff7a20"}
trails: {length: 1, points: 8}
children:
  - on: death
    inherit_velocity: 0.3
    effect:
      sound: {name: crackle, duration: 0.3}
      burst: 36..70
      spread: sphere
      tilt: 20..160
      speed: {per_shot: 200..400}
      speed_jitter: 0.12
      lopsided: 0.1..0.25
      missing: -0.2..0.2
      drag: 3.4
      gravity: 60
      life: 0.8..1.5
      size: 2
      size_jitter: 0.3
      brightness: 28
      brightness_curve: {0: 0.4, 0.15: 1.2, 0.6: 0.7, 1: 0}
      halo: 0.15
      trails: {length: 0.36, points: 4, width: 0.4}
      smoke: 0.4
parts: [break]
