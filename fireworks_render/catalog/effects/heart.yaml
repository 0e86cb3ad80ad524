description: A heart drawn in stars.
like: ring
color: "#ff1c48"
burst: 84
tilt: {per_shot: 8..30}
pattern: M 0 -5 C 2 -11 11 -10.5 11 -3.5 C 11 2 4 6 0 11 C -4 6 -11 2 -11 -3.5 C -11 -10.5 -2 -11 0 -5 Z
angle: {per_shot: 82..98}
speed_jitter: 0.015
velocity: [-9..9, -9..9]
