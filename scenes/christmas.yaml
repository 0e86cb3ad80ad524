# yaml-language-server: $schema=fwrender.schema.json
# Snow falls on a mountain village, under red, green and gold.
vars:
  greeting: Merry Christmas
  wish: Peace and joy
  # Optional: a name at the end, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
palettes:
  holly: ["#ff1424", gold, "#ff1424", "#30e070", gold]
seed: 25
duration: 18
fade_out: 0.6
highlight: end - 3.6..end - 0.6
scenery: mountains
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.1, effect: chrysanthemum, position: [0.33, 0.29], scale: 0.72, color: "#ff1424"}
  - {at: -0.9, effect: pistil, position: [0.7, 0.38], scale: 0.46, color: "#30e070"}
  - {at: -0.8, effect: star, position: [0.56, 0.17], scale: 0.4}
  - {at: -0.7, effect: comet, position: [0.5, horizon], scale: 0.5, color: gold,
     repeat: {count: 9, fan: 70}}
  # The display
  - {at: -16, effect: snow, rate: 36, size: 2.5..5, brightness: 0.25..0.8, life: 24, parts: false, layer: 1}
  - {at: 0.5, show: celebration, until: 5.2, rate: 2.2, color: holly}
  - {at: 6.2, show: finale, until: 11, color: holly}
  - {at: 1.5, snap: beat, text: $greeting, font: script, hold: 4,
     position: [0.5, 0.22], height: 300, max_width: 0.74, max_height: 0.25}
  # The closing card
  - {at: 12.2, show: calm, rate: 2.2, color: holly}
  - {at: end - 3.7, show: calm, until: end - 1.6, rate: 2, color: holly}
  - {at: 12.8, snap: beat, text: $greeting, font: script, until: end,
     position: [0.5, 0.2], height: 250, max_width: 0.66, max_height: 0.22}
  - {at: 9, caption: $wish, font: script, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 96, max_height: 0.09}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.09, 0.09], height: 100, max_width: 0.13}
  # Only the last four seconds are personal, so a batch makes the rest once
  - {at: end - 4, if: $name, caption: $name, font: script, color: "#fff3dc", fade: 0.4,
     position: [0.5, 0.43], height: 210, max_width: 0.66, max_height: 0.17}
  - {at: end - 4, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     fade: 0.4, position: [0.5, 0.655], height: 250}
