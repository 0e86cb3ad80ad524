description: A spark that smoulders unseen, then flashes once.
like: spark
life: 0.3..1.1
size: 1.2..2.2
brightness: 2.4
brightness_curve: {0: 0.5, 0.3: 0.15, 0.78: 0.1, 0.86: 7, 0.93: 4, 1: 0}
gradient: {0: color, 0.75: color, 0.86: "#fff3dc", 1: color}
twinkle: 0
