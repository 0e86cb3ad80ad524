description: A thick rising tail.
like: rocket
rate: 900
life: 0.7..2.2
speed: 8..90
gravity: 30
brightness: 1.5
