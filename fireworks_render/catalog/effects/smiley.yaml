description: A smiling face.
like: heart
color: "#ffb820"
burst: 96
pattern: >-
  M -100 0 A 100 100 0 1 0 100 0 A 100 100 0 1 0 -100 0
  M -56 22 A 60 60 0 0 0 56 22
  M -36 -42 A 6 11 0 1 0 -36 -20 A 6 11 0 1 0 -36 -42
  M 36 -42 A 6 11 0 1 0 36 -20 A 6 11 0 1 0 36 -42
