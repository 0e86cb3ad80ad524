description: The flickering tail of a rising shell.
like: dust
sound: lift
thin_below: 0.7
rate: 300
shape: rectangle
box: [0, 12]  # This scatters the grains along the tail, so that they are not evenly spaced.
life: 0.25..1.1
speed: 10..110
brightness: 0.8..4
smoke: 0.06
parts:
  - {space: local, rate: 40, life: 0.04, size: 2.2, brightness: 2.4, color: "#ffa850", twinkle: 0.7}
  - {like: muzzle, burst: 20..50}
