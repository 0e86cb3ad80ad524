description: The blink of a shell's bursting charge.
burst: 4
life: 0.16
size: 8..34
size_curve: {0: 0.5, 0.3: 1, 1: 1.3}
brightness: 3
brightness_curve: {0: 1, 0.25: 0.4, 0.6: 0.07, 1: 0}
gradient: {0: "#fff2d8", 1: "#ffb060"}
trails: false
