description: A shell's bursting charge. A white blink, an orange fireball and burning chaff.
burst: 9
spread: disc
speed: 420
drag: 9
life: 0.2..0.42
size: 5..20
size_curve: {0: 0.5, 0.25: 1, 1: 1.5}
brightness: 7
brightness_curve: {0: 1, 0.3: 0.6, 0.65: 0.08, 1: 0}
gradient: {0: "#ffe2b0", 0.4: "#ffa050", 1: "#ff5a14"}
trails: false
parts:
  - {burst: 8, spread: disc, speed: 700, drag: 12, life: 0.12..0.3, size: 24..90, brightness: 0.16,
     brightness_curve: {0: 0.1, 0.2: 1, 0.5: 0.25, 1: 0}, color: "#ff7020", trails: false}
  - {like: dust, burst: 36, speed: 2000, drag: 11, life: 0.06..0.24, brightness: 26, trails: {length: 0.1, points: 3}}
  - {like: dust, burst: 40..220, speed: {per_shot: 260..520}, drag: 3..7, life: 0.2..1.3}
