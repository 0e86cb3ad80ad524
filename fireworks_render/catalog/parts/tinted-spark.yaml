description: A spark in its star's colour.
like: spark
gradient: {0: "#ffeccc", 0.18: color, 1: color}
