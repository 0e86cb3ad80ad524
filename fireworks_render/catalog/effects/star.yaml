description: A five-pointed star.
like: heart
color: "#ffac38"
burst: 100
pattern: M 0 -100 L 23 -32 L 95 -31 L 38 12 L 59 81 L 0 40 L -59 81 L -38 12 L -95 -31 L -23 -32 Z
