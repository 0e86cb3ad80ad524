description: A dark break that scatters small shells, which bloom together.
like: shell
flash: 0.4
burst: 20
speed: 520..720
drag: 1.7
life: 0.75..1.05
size: 3
brightness: 0.7
color: {mix: pyro}
gradient: {0: "#ffc880", 1: "#ff8a30"}
children:
  - on: death
    inherit_velocity: 0.2
    effect:
      sound: {name: crackle, duration: 0.3}
      burst: 60
      spread: sphere
      tilt: 20..160
      speed: {per_shot: 220..400}
      speed_jitter: 0.1
      drag: 3.4
      gravity: 50
      life: 0.9..1.4
      size: 2.8..4
      brightness: 3..6
      brightness_curve: {0: 0.15, 0.15: 1.2, 0.6: 0.8, 1: 0}
      smoke: 0.4
