# yaml-language-server: $schema=fwrender.schema.json
# A name in bright shells and confetti, over a lake.
vars:
  greeting: Happy Birthday
  name: {sample: Sam}
  # Optional: a line at the foot, a portrait, and a logo in the corner.
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
seed: 21
duration: 16
fade_out: 1.2
scenery: lake
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.1, effect: chrysanthemum, position: [0.6, 0.25], scale: 0.85, color: "#ff3c96"}
  - {at: -0.9, effect: pistil, position: [0.3, 0.28], scale: 0.72, color: "#1e78ff"}
  - {at: -0.7, effect: peony, position: [0.83, 0.43], scale: 0.45, color: "#ffd21e"}
  - {at: -0.6, effect: dahlia, position: [0.14, 0.46], scale: 0.36, color: "#a830ff"}
  - {at: -0.8, effect: comet, position: [0.5, horizon], scale: 0.55, color: "#ffa030",
     repeat: {count: 9, fan: 80}}
  # The display
  - {at: 0.5, show: celebration, until: 6, color: party}
  - {at: 7.5, show: finale, color: party}
  - {at: 1.2, snap: beat, text: $greeting, font: script, hold: 6,
     position: [0.5, 0.17], height: 230, max_width: 0.74, max_height: 0.19}
  - {at: 2.6, snap: beat, text: $name, font: script, color: "#ff5ca8", hold: 4.6,
     position: [0.5, 0.39], height: 330, max_width: 0.84, max_height: 0.2}
  - {at: 2.6, snap: beat, effect: confetti, position: [0, 1], angle: 60, burst: 130, size: 7..14, layer: 1}
  - {at: 2.6, snap: beat, effect: confetti, position: [1, 1], angle: 120, burst: 130, size: 7..14, layer: 1}
  # The closing card
  - {at: 9, caption: "$greeting, $name", font: script, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 130, max_height: 0.1}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: -1, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
