description: A thick rising tail.
like: rocket
rate: 1700
life: 0.9..3.4
speed: 3..56
gravity: 5..40
brightness: 2..8
noise: {strength: 7, frequency: 0.012}
smoke: 0.02
