description: The flickering tail of a rising shell.
like: dust
sound: lift
thin_below: 0.7
rate: 420
life: 0.15..0.8
speed: 3..34
brightness: 1..6
noise: {strength: 40, frequency: 0.02}
smoke: 0.03
parts:
  - {space: local, rate: 40, life: 0.04, size: 2.2, brightness: 2.4, color: "#ffa850", twinkle: 0.7}
  - {like: muzzle, burst: 20..50}
