description: The flame and sparks that a lifting charge throws from its tube.
like: dust
burst: 16..36
shape: cone
cone_angle: 14
speed: 100..1100
life: 0.15..0.8
brightness: 7
parts:
  - {like: break, burst: 3, shape: cone, speed: 100..600, life: 0.08..0.18, size: 4..11, parts: false}
drag: 5
gravity: 60
