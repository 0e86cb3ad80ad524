description: A heart drawn in stars.
like: ring
color: "#ff3d6e"
burst: 84
tilt: {per_shot: 0..18}
pattern: M 0 -5 C 2 -11 11 -10.5 11 -3.5 C 11 2 4 6 0 11 C -4 6 -11 2 -11 -3.5 C -11 -10.5 -2 -11 0 -5 Z
