description: A string of crackers that snap, flash and shower red paper.
position: [0.5, 0.68]
sound: [{name: crackle, volume: 1.5}]
color: "#ffd9a0"
rate: 22
delay: 0..0.12
emit_for: 4
shape: rectangle
box: [260, 300]
life: 0.09
size: 16..30
brightness: 9
brightness_curve: {0: 1, 0.4: 0.5, 1: 0}
trails: false
children:
  - {effect: {like: snap, burst: 34, speed: 300..1300, life: 0.12..0.45, gravity: 400, drag: 7,
              flash: 0.12, smoke: 0.7}, on: birth}
  - on: birth
    effect: {burst: 7, sprite: square, blend: normal, color: {mix: ["#e0202a", "#b01420"]},
             speed: 150..700, drag: 3.5, gravity: 520, life: 0.8..1.6, size: 7..13, spin: -400..400,
             flutter: 1..3, gradient: {0.7: color, 1: color 0%}, trails: false}
