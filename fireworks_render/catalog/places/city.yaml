description: A city, from among its rooftops.
horizon: 0.78
ambient: "#1e1d28"
street: "#7c4c20"
haze: "#281f24"

sky:
  glows:
    - {color: "#03040c", reach: 1000}
    - {color: "#10162e", reach: 250, above: 110}
    - {color: "#3e2e28", reach: 95, profile: [0.6, 0.7, 0.8, 1.1, 1.3, 0.9]}
  clouds:
    - size: 340
      streaks: 5
      cover: 0.5
      soft: 1
      opacity: 0.8
      glows:
        - {color: "#0a0a10", reach: 1000}
        - {color: "#4a3a38", reach: 165, profile: [0.5, 0.6, 0.8, 1.1, 1.3, 0.9]}

far:
  - depth: -0.025
    hill: [34, 22, 9, 6, 5, 10, 16]
    ground: 0.03
    scale: 0.2
    haze: 0.85
    things:
      - {build: lamps, every: 1.6, up: [0, 0.8], clumps: 0.9, power: 0.4}
  - depth: -0.03
    deep: 0.035
    ground: 0.03
    scale: [0.25, 0.6]
    haze: [0.8, 0.45]
    things:
      - {build: buildings, every: 7, clumps: 0.6, height: 26, spread: 0.6, width: 32}
      - {build: buildings, every: 18, within: [0.05, 0.3], profile: [0.5, 1, 0.5], height: 170, width: 38, offices: 0.5}
      - {build: lamps, every: 2, height: 12, power: 1.2, spread: 1.2}
      - {build: props, count: 1, within: [0.1, 0.36], kinds: {television tower: 1}, lift: -10, power: 1.5}
  # Downtown.
  - across: [0.56, 1.02]
    deep: 0.012
    scale: [0.55, 0.95]
    haze: [0.4, 0.1]
    things:
      - {build: buildings, every: 11, profile: [0.25, 0.45, 0.8, 1, 0.9, 0.6], height: 165, width: 36, offices: 0.7}
      - {build: lamps, every: 7, height: 10, power: 5, spread: 1.2}

dry:
  far:
    - {depth: 0.004, deep: 1.1, ground: 0.03, haze: 0.1}
    - depth: 0.006
      deep: 0.16
      scale: [0.45, 1]
      haze: [0.4, 0.1]
      things:
        - {build: buildings, every: 3.6, height: 15, spread: 0.45, width: 24, gabled: 0.25, glow: 1.3}
        - {build: buildings, every: 70, profile: [1, 0.8, 0.4, 0.4, 0.9, 1], height: 58, width: 24, offices: 0.3}
        - {build: lamps, every: 1.6, height: 13, power: 3.6, clumps: 0.6, spread: 1.3}
        - {build: lamps, every: 90, row: 9, gap: 18, slope: 0.1, height: 14, power: 9, spread: 0.5, color: {sodium: 3, white: 1}}
        - {build: props, count: 2, kinds: {church: 1}, lift: 8}
    - depth: 0.16
      deep: 0.8
      scale: [1, 2.9]
      haze: [0.1, 0]
      things:
        - {build: buildings, every: 4.4, clumps: 0.75, height: 15, spread: 0.42, width: 19, gabled: 0.4, offices: 0.08, lit: 0.2, window: 0.9, glow: 0.6}
        - {build: broadleaves, every: 6, clumps: -1, height: 15, shade: 0.1}
        - {build: lamps, every: 3.8, height: 10, power: 14, spread: 1.3, clumps: 0.92}
    # An avenue that runs toward us.
    - one_of:
        - &avenue
          across: [0.5, 0.36]
          depth: [0.02, 0.9]
          scale: [0.5, 2.9]
          haze: [0.35, 0.03]
          things:
            - {build: lamps, count: 130, profile: [1, 0.6, 0.3], clumps: 0.6, aside: [-11, 11], height: 8, power: 5, spread: 1, color: {sodium: 6, warm: 2, white: 1, red: 1.5}}
        - {<<: *avenue, across: [0.42, 0.7]}
        - {<<: *avenue, across: [0.62, 0.3], depth: [0.03, 0.3, 0.42, 0.7]}
  near:
    # The roofs beside ours.
    - across: [0.2, 0.85]
      depth: 1.05
      hill: 70
      bumpy: 0.5
      scale: 17
      things:
        - {build: props, every: 130, even: true, up: [0.35, 1], kinds: {pitched roof: 1}, turned: 0.3, spread: 0.15}
    - &roof
      across: [0.06, 0.06]
      depth: 1.1
      hill: 265
      bumpy: 0
      scale: 31
      things:
        - {build: props, count: 1, aside: [-3.5, -1], up: [1, 1], kinds: {water tank: 2, stairhead: 1}}
        - {build: props, count: 2, aside: [-1, 7], up: [1, 1], kinds: {aerial: 1}, spread: 0.15}
        - {build: props, count: 8, aside: [1, 7.6], up: [1, 1], kinds: {man: 3, woman: 3, sitter: 1, photographer: 1}}
        - {build: props, count: 1, up: [1, 1], kinds: {top floor: 1}, spread: 0}
    - <<: *roof
      across: [0.8, 1.03]
      hill: 125
      scale: 34
      things:
        - {build: props, count: 1, within: [0.6, 0.8], up: [1, 1], kinds: {pitched roof: 1}}

wet:
  far:
    # An embankment.
    - depth: 0.018
      hill: 4
      ground: 0.05
      scale: 0.95
      haze: 0.12
      things:
        - {build: buildings, every: 16, height: 17, width: 24, gabled: 0.4, glow: 2}
        - {build: broadleaves, every: 9, clumps: -1, height: 13}
        - {build: lamps, every: 80, row: 8, gap: 20, power: 16, spread: 0.6}
    - {depth: 0.08, deep: 0.25, scale: [1.5, 3.5], things: [
        {build: props, every: 300, kinds: {ferry: 1, cruiser: 2}, turned: 0.4, power: 2}]}
