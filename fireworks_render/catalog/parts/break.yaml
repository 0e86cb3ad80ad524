description: The explosion that opens a shell. It has a white blink, an orange fireball and a spray of sparks.
burst: 7
spread: disc
speed: 520
lopsided: 0.5
drag: 9
life: 0.14..0.34
size: 4..16
size_curve: {0: 0.6, 0.25: 1, 1: 1.5}
brightness: 12
brightness_curve: {0: 1, 0.3: 0.5, 0.65: 0.08, 1: 0}
gradient: {0: "#ffe2b0", 0.3: "#ffa050", 1: "#ff5a14"}
trails: false
parts:
  - {burst: 6, spread: disc, speed: 1100, drag: 12, life: 0.12..0.3, size: 20..80, brightness: 0.1,
     brightness_curve: {0: 0.1, 0.2: 1, 0.5: 0.25, 1: 0}, gradient: {0: "#ff7020", 0.5: color},
     trails: false}
  # The shell's case tears on one side first, so these sparks fly mostly one way.
  - {like: dust, burst: 14..36, speed: 1700, lopsided: 0.5, missing: 0.3..0.7, drag: 5..10,
     life: 0.1..0.45, brightness: 30, gradient: {0: "#ff9c38", 0.3: color}, trails: {length: 0.16, points: 3}}
  - {like: dust, burst: 15..60, speed: {per_shot: 400..900}, lopsided: 0.4, drag: 8..12, life: 0.2..1.1}
