# yaml-language-server: $schema=fwrender.schema.json
# A row of lamps by the river, fountains, and a greeting in Hindi.
vars:
  greeting: शुभ दीपावली
  wish: Happy Diwali
  # Optional: a name at the end, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
palettes:
  rangoli: ["#ff5014", gold, "#ff3c96", gold, "#b840ff"]
seed: 5
duration: 18
fade_out: 0.6
highlight: end - 3.6..end - 0.6
scenery: {place: city, water: true, horizon: 0.7}
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.1, effect: chrysanthemum, position: [0.47, 0.26], scale: 0.78, color: "#ff3c96"}
  - {at: -1.2, effect: brocade, position: [0.66, 0.34], scale: 0.52}
  - {at: -0.8, effect: peony, position: [0.31, 0.38], scale: 0.36, color: "#a830ff"}
  # The display
  - {at: -1, effect: lamp, position: [0.08, 0.945], scale: 0.62, repeat: {count: 7, to: [0.92, 0.945]}}
  - {at: -2, effect: fountain, position: [0.14, horizon], scale: 0.45, rate: 1200, until: 5,
     repeat: {count: 2, to: [0.86, horizon]}}
  - {at: 0.5, show: celebration, until: 5.2, rate: 2.2, color: rangoli}
  - {at: 6.2, show: finale, until: 11, color: rangoli}
  - {at: 1.5, snap: beat, text: $greeting, weight: 600, hold: 4,
     position: [0.5, 0.19], height: 290, max_width: 0.7, max_height: 0.23}
  # The closing card
  - {at: 12.2, show: calm, rate: 2.2, color: rangoli}
  - {at: end - 3.7, show: calm, until: end - 1.6, rate: 2, color: rangoli}
  - {at: 12.8, snap: beat, text: $greeting, weight: 600, until: end,
     position: [0.5, 0.17], height: 230, max_width: 0.66, max_height: 0.22}
  - {at: 9, caption: $wish, font: script, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.77], height: 96, max_height: 0.09}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.85], height: 54, max_height: 0.045}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.09, 0.09], height: 100, max_width: 0.13}
  # Only the last four seconds are personal, so a batch makes the rest once
  - {at: end - 4, if: $name, caption: $name, font: script, color: "#fff3dc", fade: 0.4,
     position: [0.5, 0.385], height: 210, max_width: 0.66, max_height: 0.17}
  - {at: end - 4, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     fade: 0.4, position: [0.5, 0.6], height: 250}
