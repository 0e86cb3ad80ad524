description: A thick rising tail.
like: rocket
rate: 1300
life: 1.6..3.4
speed: 6..80
gravity: 16
brightness: 2.2
