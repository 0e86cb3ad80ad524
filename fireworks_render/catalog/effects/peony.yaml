description: A sphere of bright, coloured stars with short tails.
like: shell
burst: {per_shot: 130..280}
thin_below: 0.42
life: 1.25..1.9
drag: 1.65..1.8
speed: {per_shot: 610..680}
speed_jitter: 0.07
size: {per_shot: 1.1..1.55}
brightness: {per_shot: 90..240}
trails: {stroke: fade, default_length: 1.6, points: 14}
