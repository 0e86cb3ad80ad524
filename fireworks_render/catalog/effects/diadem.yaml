description: A crown of fine gold rays around a coloured centre. The rays end in blinking pearls.
like: shell
burst: {per_shot: 190..270}
thin_below: 0.42
speed: {per_shot: 620..680}
speed_jitter: 0.06
life: 1.15..1.5
size: 0.95
brightness: {per_shot: 150..260}
brightness_curve: {0: 0.05, 0.2: 0.25, 0.4: 1, 0.75: 0.6, 1: 0.05}
gradient: {0: "#ff7824", 0.4: "#ff9840", 1: "#ffac58"}
twinkle: 0.8
trails: {length: 2.8, points: 20, taper: 0.12}
children:
  - effect: {like: gold-dust, life: 0.4..1.2, speed: 20..170, brightness: 3, color: "#ffa850"}
    on: flight
    rate: 45
    rate_curve: {0: 0.6, 0.1: 1, 0.4: 0.5, 0.75: 0}
  - {effect: pearl, on: death, chance: 0.8, inherit_velocity: 0.8}
parts:
  - break
  - burst: 90..140
    spread: sphere
    tilt: 20..160
    speed_jitter: 0.1
    lopsided: 0.05..0.15
    drag: 1.6
    gravity: 55
    size_jitter: 0.35
    brightness_curve: {0: 0.35, 0.3: 1, 0.6: 0.65, 0.85: 0.2, 1: 0}
    thin_below: 0.5
    speed: {per_shot: 310..380}
    life: 1.3..1.8
    size: 1.3
    brightness: 200
    trails: {stroke: fade, length: 2.6, points: 14, taper: 0.08}
  - core
size_jitter: 0.52
