description: The few sparks that fly up from a flame.
like: spark
rate: 7
shape: circle
radius: 20
velocity: [-40..40, -420..-200]
drag: 0.9
gravity: -60
wander: 900
life: 0.7..2
size: 1.4..3
brightness: 4
smoke: 1.5
trails: {length: 0.15}
