description: Long-burning dust, which starts in its star's colour and cools through gold.
like: dust
life: 0.5..1.7
gradient: {0: color, 0.28: color, 0.48: "#ffa440", 0.7: "#f08024", 1: "#b83808"}
speed: 20..120
size: 0.9
brightness: 3.4
