description: The flickering tail of a rising shell.
like: spark
sound: lift
rate: 230
life: 0.2..0.75
speed: 5..60
brightness: 1.2
smoke: 0.06
parts:
  - space: local
    rate: 40
    life: 0.04
    size: 3.4
    brightness: 1.3
    color: "#ffc880"
    twinkle: 0.5
