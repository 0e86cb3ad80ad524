description: A city, from among its rooftops.
horizon: 0.82
street: "#744620"

hours:
  - ambient: "#101830"
    haze: "#141a38"
    sky:
      glows:
        - {color: "#010318", reach: 1500}
        - {color: "#06206c", reach: 190, above: 90}
        - {color: "#1c3450", reach: 90, profile: [1.3, 1.1, 0.7, 0.5, 0.4]}
        - {color: "#8c4828", reach: 40, profile: [1.3, 1.1, 0.6, 0.35, 0.3]}
      clouds:
        - {size: 520, streaks: 8, cover: 0.4, soft: 0.8, opacity: 0.75, glows: [
            {color: "#030518", reach: 1200},
            {color: "#1c1c40", reach: 190},
            {color: "#4c2830", reach: 70, profile: [1.3, 1, 0.5, 0.4]}]}
  - ambient: "#14122a"
    haze: "#1e1432"
    sky:
      glows:
        - {color: "#030214", reach: 1500}
        - {color: "#16104c", reach: 210, above: 60}
        - {color: "#582c38", reach: 70, profile: [0.6, 0.7, 0.8, 1.1, 1.3, 0.9]}
      clouds:
        - {size: 460, streaks: 5, cover: 0.42, soft: 1.1, opacity: 0.7, glows: [
            {color: "#060412", reach: 1000},
            {color: "#442440", reach: 140, profile: [0.5, 0.6, 0.8, 1.1, 1.3, 0.9]}]}

far:
  - depth: -0.025
    hill: [34, 22, 9, 6, 5, 10, 16]
    ground: 0.03
    scale: 0.2
    haze: 0.85
    things:
      - {build: lamps, every: 4, up: [0, 0.8], clumps: 1, power: 0.4}
  - depth: -0.03
    deep: 0.035
    ground: 0.03
    scale: [0.25, 0.6]
    haze: [0.8, 0.45]
    things:
      - {build: buildings, every: 7, clumps: 0.6, height: 26, spread: 0.6, width: 32, lit: 0.1, glow: 0.4}
      - {build: buildings, every: 40, within: [0.05, 0.3], profile: [0.5, 1, 0.5], height: 150, width: 38, offices: 0.5, lit: 0.12, glow: 0.4}
      - {build: lamps, every: 4, clumps: 0.9, height: 12, power: 1.6, spread: 1.4}
      - {build: props, count: 1, within: [0.1, 0.36], kinds: {television tower: 1}, lift: -10, power: 1.5}
  # Downtown.
  - across: [0.62, 1]
    shift: [-0.08, 0.05]
    deep: 0.012
    scale: [0.55, 0.95]
    haze: [0.4, 0.1]
    things:
      - {build: buildings, every: 19, profile: [0.25, 0.45, 0.8, 1, 0.8, 0.4], height: 150, spread: 0.42, width: 40, offices: 0.8, lit: 0.17, glow: 0.7}
      - {build: lamps, every: 7, height: 10, power: 5, spread: 1.2}

dry:
  far:
    - {depth: 0.004, deep: 1.1, ground: 0.03, haze: 0.1}
    - depth: 0.006
      deep: 0.16
      scale: [0.45, 1]
      haze: [0.4, 0.1]
      things:
        - {build: buildings, every: 3.6, height: 15, spread: 0.45, width: 24, gabled: 0.25, lit: 0.07, glow: 0.35, roof: 0.2}
        - {build: buildings, every: 70, profile: [1, 0.8, 0.4, 0.4, 0.9, 1], height: 58, width: 24, offices: 0.3, lit: 0.14, glow: 0.4}
        - {build: lamps, every: 4, height: 13, power: 5, clumps: 0.97, spread: 1.6}
        - {build: lamps, every: 220, row: 9, gap: 18, slope: 0.1, height: 14, power: 9, spread: 0.5, color: {sodium: 3, white: 1}}
        - {build: props, count: 2, kinds: {church: 1, dome: 1}, lift: 8}
    - depth: 0.16
      deep: 0.8
      scale: [1, 2.9]
      haze: [0.1, 0]
      things:
        - {build: buildings, every: 4.4, clumps: 0.75, height: 15, spread: 0.42, width: 19, gabled: 0.4, offices: 0.08, lit: 0.05, window: 0.9, glow: 0.15, roof: 0.2}
        - {build: broadleaves, every: 6, clumps: -1, height: 15, shade: 0.1}
        - {build: lamps, every: 11, height: 11, power: 24, spread: 1.6, clumps: 1}
    # An avenue that runs toward us.
    - one_of:
        - &avenue
          across: [0.5, 0.36]
          depth: [0.02, 0.9]
          scale: [0.5, 2.9]
          haze: [0.35, 0.03]
          things:
            - {build: lamps, count: 90, profile: [1, 0.6, 0.3], clumps: 0.6, aside: [-11, 11], height: 8, power: 5, spread: 1, color: {sodium: 6, warm: 2, white: 1, red: 1.5}}
        - {<<: *avenue, across: [0.42, 0.7]}
        - {<<: *avenue, across: [0.62, 0.3], depth: [0.03, 0.3, 0.42, 0.7]}
  near:
    # The roofs beside ours.
    - depth: 1.05
      hill: [115, 75, 65, 85, 100]
      bumpy: 0.7
      scale: 22
      things:
        - {build: props, every: 150, even: true, aside: [-1.5, 1.5], up: [0.3, 1], kinds: {pitched roof: 3, flat roof: 2}, turned: 0.3, spread: 0.2}
    - one_of:
        - &roof
          across: [0.05, 0.05]
          shift: [-0.02, 0.03]
          depth: 1.1
          hill: 275
          bumpy: 0
          scale: 33
          things:
            - {build: props, count: 1, aside: [-3.5, -1], up: [1, 1], kinds: {water tank: 1, stairhead: 1}}
            - {build: props, count: 2, aside: [-1, 7], up: [1, 1], kinds: {aerial: 1}, spread: 0.15}
            - {build: props, count: 8, aside: [1, 7.6], up: [1, 1], kinds: &crowd {man: 3, woman: 3, couple: 1, sitter: 1, photographer: 1}}
            - {build: props, count: 1, up: [1, 1], kinds: {top floor: 1}, spread: 0}
        # A long terrace, with chimneys and people on it.
        - <<: *roof
          across: [-0.1, 0.62]
          hill: [270, 266, 245, 238]
          ground: 0.03
          scale: 27
          things:
            - {build: props, every: 130, up: [0.98, 1], kinds: {chimney: 5, aerial: 3, stairhead: 1}, spread: 0.2}
            - {build: props, every: 60, clumps: 1, up: [1, 1], kinds: *crowd}
            - {build: props, count: 1, within: [1, 1], up: [0.68, 0.68], kinds: {pitched roof: 1}}
        # The old town.
        - <<: *roof
          across: [0.02, 0.4]
          hill: [270, 220, 170]
          scale: 27
          things:
            - {build: props, count: 1, within: [0.1, 0.4], lift: 1, kinds: {belfry: 1}}
            - {build: props, count: 4, even: true, up: [0.65, 1], kinds: {pitched roof: 1}, spread: 0.2}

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
