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
size: 8..24
brightness: 14
halo: 0.3
brightness_curve: {0: 1, 0.4: 0.5, 1: 0}
trails: false
children:
  - {effect: {like: snap, burst: 60, speed: 500..1700, life: 0.1..0.45, gravity: 400, drag: 7,
              brightness: 12, trails: {length: 0.15, points: 3}, flash: 0.12, smoke: 0.4}, on: birth}
  - on: birth
    effect: {burst: 7, sprite: square, blend: normal, color: {mix: ["#c8141c", "#780c10"]},
             speed: 150..700, drag: 3.5, gravity: 520, life: 0.8..1.6, size: 4..10, spin: -400..400,
             flutter: 1..3, gradient: {0.7: color, 1: color 0%}, trails: false}
