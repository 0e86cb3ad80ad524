description: The few stars of a shell that are thrown badly, light late and outlast the rest.
burst: 0..2
spread: disc
speed: 620
drag: 1.3..2.2
gravity: 45..80
wander: 25
life: 1.8..2.8
size: 2
size_jitter: 0.4
brightness: 14
brightness_curve: {0: 0.1, 0.3: 0.05, 0.4: 1, 0.8: 0.5, 1: 0}
gradient: {0.3: "#ff8a28", 0.4: color, 0.8: color, 1: "#ff6a18"}
halo: 0.15
twinkle: 0.6
trails: false
