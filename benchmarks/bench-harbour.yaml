# A whole card with every default: a place, a show, words and sound.
duration: 20
scenery: harbour
timeline:
  - {at: 0, show: celebration}
  - {at: 12, text: Happy New Year}
