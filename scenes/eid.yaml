# yaml-language-server: $schema=fwrender.schema.json
# A crescent and star in green and gold, and a greeting in Arabic.
vars:
  greeting: عيد مبارك
  wish: Eid Mubarak
  # Optional: a name in the last line, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
  closing: {by: $name, "": $wish, else: "$wish, $name"}
seed: 3
duration: 16
fade_out: 1.2
scenery: lake
effects:
  crescent:
    like: star
    burst: 170
    tilt: 0
    angle: 90
    pattern: M 50 -87 A 100 100 0 1 0 50 87 A 88 88 0 1 1 50 -87
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -0.9, effect: crescent, position: [0.46, 0.28], scale: 0.95}
  - {at: -1, effect: chrysanthemum, position: [0.14, 0.4], scale: 0.55, color: "#14ff8c"}
  - {at: -0.8, effect: pistil, position: [0.87, 0.43], scale: 0.5, color: "#14ff8c"}
  - {at: -0.9, effect: star, position: [0.55, 0.29], scale: 0.32, burst: 60, size: 14, tilt: 0, launch: false}
  # The display
  - {at: 1.2, show: celebration, until: 6, color: ["#14ff8c", "#ffa030", "#e4ecff"]}
  - {at: 7.5, show: finale, color: ["#14ff8c", "#ffa030", "#e4ecff"]}
  - {at: 1.8, snap: beat, text: $greeting, weight: 600, hold: 5.4,
     position: [0.5, 0.3], height: 360, max_width: 0.74, max_height: 0.36}
  # The closing card
  - {at: 8, caption: $closing, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 110, max_height: 0.1}
  - {at: 9, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
