# yaml-language-server: $schema=fwrender.schema.json
# A sparkler writes two names over a lake, under hearts and golden willows.
vars:
  names: {sample: Alex & Sam}
  date: {sample: 12 June 2027}
  # Optional: a portrait, and a logo in the corner.
  photo: ""
  focus: ""  # The point of the photo to keep if it is cropped, such as 0.3,0.4.
  logo: ""
  # Optional: a folder of photos, which turns the card into a film.
  photos: ""
  length: {by: $photos, "": 16, else: 60}
  card: {by: $photos, "": true, else: false}
  peak: {by: $photos, "": end - 4.6, else: end - 10}
  portrait_until: {by: $photos, "": end, else: 10}
palettes:
  wedding: ["#ffa030", "#ff3c96", "#ffa030", "#e4ecff"]
seed: 12
duration: $length
fade_out: 1.2
music: {peak_at: $peak}  # With --music, the song's biggest moment falls on the finale.
highlight: 5.8..10
scenery: lake
fit_to_photo: true
timeline:
  # Already in the sky on the first frame, which chat apps show
  - {at: -1.6, effect: willow, position: [0.16, 0.39], scale: 0.62}
  - {at: -1.4, effect: willow, position: [0.85, 0.36], scale: 0.56}
  - {at: -0.8, effect: heart, position: [0.5, 0.21], scale: 0.8}
  # The display
  - {at: 1.2, snap: beat, effect: sparkler, position: [0.5, 0.38], until: 10,
     path: {text: $names, font: script, duration: 3.6, height: 300, max_width: 0.78, max_height: 0.24}}
  - {at: 5.2, snap: beat, effect: heart, position: [0.27, 0.16], scale: 0.36..0.48,
     repeat: {count: 3, every: 0.25, to: [0.73, 0.16]}}
  - {at: 6.8, if: $card, show: celebration, color: wedding}
  # The film
  - {at: 6.8, if: $photos, show: celebration, until: 9, color: wedding}
  - {at: 11.2, until: end - 10.2, if: $photos, slideshow: $photos, color: wedding,
     position: [0.5, 0.405], height: 1100, max_height: 0.68}
  - {at: 12.5, if: $photos, show: calm, rate: 1, color: wedding}
  - {at: end - 10, snap: bar, if: $photos, effect: brocade, position: [0.2, 0.3], scale: 0.85,
     repeat: {count: 3, to: [0.8, 0.3]}}
  - {at: end - 10, snap: bar, if: $photos, effect: heart, position: [0.5, 0.3], scale: 1.1}
  - {at: end - 9, if: $photos, show: finale, color: wedding}
  # The closing card
  - {at: 10.5, caption: $names, font: script, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.825], height: 120, max_height: 0.1}
  - {at: 5, if: $date, caption: $date, font: serif, color: "#ffe9c4", fade: 1,
     position: [0.5, 0.92], height: 70, max_height: 0.06}
  - {at: -1, until: $portrait_until, if: $photo, caption: {image: $photo, crop: auto, focus: $focus, border: "#f2c766"},
     position: [0.5, 0.655], height: 250}
  - {at: end - 4.5, if: $logo, caption: {image: $logo}, fade: 1,
     position: [0.14, 0.11], height: 110, max_width: 0.18}
