description: Eight flat diamonds that rise from red to yellow.
position: [0.5, 0.8]
sound: torch
burst: 8
restart: true
sprite: diamond
blend: normal
size: 36..60
end_size: 0
life: 0.35..0.9
# A diamond shrinks toward its bottom tip, so its centre rises more slowly than the flame.
velocity: [-30..12, -150..-90]
color: "#fa2d00"
hue_jitter: 6
core_color: "#f43625"
core_at: birth
gradient: {0: color 80%, 0.35: "#faff00cc", 1: "#faff00cc"}
outline: {width: 2, color: "#d79415"}
trails: false
