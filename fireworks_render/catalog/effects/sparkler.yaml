description: A white-hot point that spits forking sparks. Give it a path of text to write.
position: [0.5, 0.5]
sound: {name: hiss, volume: 0.5}
color: "#ffa040"
space: local
rate: 60
life: 0.034
size: 10
brightness: 4
core_color: white
twinkle: 0.25
parts:
  - rate: 420
    speed: 300..1600
    drag: 5
    gravity: 200
    life: 0.07..0.26
    size: 1.8..2.4
    brightness: 4
    gradient: {0: white, 0.5: color, 1: color}
    trails: {mode: history, length: 0.13, points: 6}
    children:
      - on: death
        chance: 0.55
        inherit_velocity: 0.3
        effect: {burst: 4..7, speed: 150..460, drag: 9, life: 0.06..0.16, size: 1.8, brightness: 3,
                 end_color: "#ff8a30", trails: {mode: history, length: 0.1, points: 4}}
