description: Tumbling pieces of paper, shot from a cannon.
position: [0.5, 0.95]
sound: pop
color: {mix: party}
burst: 320
shape: cone
cone_angle: 32
speed: 500..2700
drag: 2.6
gravity: 300..480
wander: 520
life: 3.5..5
sprite: square
blend: normal
size: 11..19
rotation: 0..360
spin: -260..260
flutter: 0.6..2
gradient: {0.85: color, 1: color 0%}
trails: false
