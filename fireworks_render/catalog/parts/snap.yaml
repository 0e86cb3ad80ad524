description: One grain of crackle, a tiny white-gold pop.
burst: 9..13
spread: sphere
speed: 200..620
drag: 10
life: 0.07..0.2
size: 1.6..2.8
brightness: 7
brightness_curve: {0: 1, 0.4: 1, 1: 0}
gradient: {0: white, 0.5: "#ffd98c", 1: "#ff9a3c"}
trails: false
