description: A shell that bursts almost unseen, lights late, and changes colour as it hangs.
like: shell
burst: 220..280
thin_below: 1
flash: 0.4
life: 2.2..2.7
brightness_curve: {0: 0.05, 0.06: 0.01, 0.24: 0.002, 0.32: 1.1, 0.56: 0.9, 0.62: 0.02, 0.7: 0.5, 1: 0}
gradient: {0: "#ff7a20", 0.24: "#ff7a20", 0.27: color, 0.6: color, 0.65: "#dfe8ff", 1: "#dfe8ff"}
size: 1.5
gravity: 80
parts: [break]
