description: A party popper of solid discs, with no rocket.
position: [0.5, 0.42]
sound: pop
color: {mix: party}
burst: 120
speed: 240..720
velocity: [0, -120]
gravity: 648
drag: 2.45
life: 0.62..1.39
sprite: circle
blend: normal
size: 4..10
end_color: color 0%
trails: false
