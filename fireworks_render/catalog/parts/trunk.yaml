description: A thick rising tail.
like: rocket
rate: 1100
life: 0.9..3.4
speed: 20..420
brightness: 2..8
smoke: 0.02
