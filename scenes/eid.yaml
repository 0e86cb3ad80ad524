# yaml-language-server: $schema=fwrender.schema.json
# A crescent and star in green and gold, and a greeting in Arabic.
vars:
  greeting: عيد مبارك
  wish: Eid Mubarak
  # Optional: a name at the end, a line at the foot, a portrait and a logo.
  name: ""
  sender: ""
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
palettes:
  emerald: [gold, "#14e888", gold, "#14c8c0"]
seed: 3
duration: 18
fade_out: 0.6
highlight: end - 3.6..end - 0.6
scenery: lake
fit_to_photo: true
effects:
  crescent:
    like: star
    burst: 170
    tilt: 0
    angle: 90
    pattern: M 50 -87 A 100 100 0 1 0 50 87 A 88 88 0 1 1 50 -87
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -0.9, effect: crescent, position: [0.46, 0.28], scale: 0.85}
  - {at: -1, effect: chrysanthemum, position: [0.19, 0.4], scale: 0.46, color: "#14ff8c"}
  - {at: -0.8, effect: pistil, position: [0.76, 0.44], scale: 0.36, color: "#14ff8c"}
  - {at: -0.9, effect: star, position: [0.54, 0.29], scale: 0.3, burst: 60, size: 14, tilt: 0, launch: false}
  # The display
  - {at: 1.2, show: celebration, until: 5.2, rate: 2.2, color: emerald}
  - {at: 6.2, show: finale, until: 11, color: emerald}
  - {at: 1.8, snap: beat, text: $greeting, weight: 600, hold: 3.8,
     position: [0.5, 0.21], height: 340, max_width: 0.66, max_height: 0.27}
  # The closing card
  - {at: 12.2, show: calm, rate: 2.2, color: emerald}
  - {at: end - 3.7, show: calm, until: end - 1.6, rate: 2, color: emerald}
  - {at: 12.8, snap: beat, text: $greeting, weight: 600, until: end,
     position: [0.5, 0.2], height: 250, max_width: 0.66, max_height: 0.22}
  - {at: 9, caption: $wish, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.835], height: 96, max_height: 0.09}
  - {at: 10, if: $sender, caption: $sender, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.925], height: 54, max_height: 0.045}
  - {at: 10, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.09, 0.09], height: 100, max_width: 0.13}
  # Only the last four seconds are personal, so a batch makes the rest once
  - {at: end - 4, if: $name, caption: $name, font: serif, color: "#fff3dc", fade: 0.4,
     position: [0.5, 0.43], height: 210, max_width: 0.66, max_height: 0.17}
  - {at: end - 4, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     fade: 0.4, position: [0.5, 0.655], height: 250}
