description: A city, from among its rooftops.
horizon: 0.82
street: "#7c4a1e"
hours: [afterglow, afterglow, blue, blue, violet, moonlit, teal]
starlight: 0.15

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
      - {build: buildings, every: 26, within: [0.05, 0.42], profile: [0.5, 1, 0.6, 0.4], height: 170, width: 38, offices: 0.5, lit: 0.12, glow: 0.4}
      - {build: lamps, every: 4, clumps: 0.9, height: 12, power: 1.6, spread: 1.4}
      - {build: props, count: 1, within: [0.1, 0.36], kinds: {television tower: 1}, lift: -10, power: 1.5}
  # Downtown.
  - across: [0.58, 1.04]
    shift: [-0.12, 0.05]
    deep: 0.012
    scale: [0.6, 1.15]
    haze: [0.45, 0.15]
    things:
      - {build: buildings, every: 12, profile: [0.25, 0.45, 0.8, 1, 0.8, 0.4], height: 170, spread: 0.42, width: 40, offices: 0.7, lit: 0.34, glow: 1.3}
      - {build: lamps, every: 7, height: 10, power: 5, spread: 1.2}

dry:
  far:
    - {depth: 0.004, deep: 1.1, ground: 0.03, haze: 0.1}
    - depth: 0.006
      deep: 0.16
      scale: [0.45, 1]
      haze: [0.4, 0.1]
      things:
        - {build: buildings, every: 3.6, height: 15, spread: 0.45, width: 24, gabled: 0.15, lit: 0.15, glow: 0.8, roof: 0.22}
        - {build: buildings, every: 34, clumps: 0.8, profile: [1, 0.8, 0.4, 0.4, 0.9, 1], height: 58, width: 24, offices: 0.45, lit: 0.24, glow: 0.8}
        - {build: lamps, every: 4, height: 13, power: 5, clumps: 0.97, spread: 1.6}
        - {build: lamps, every: 220, row: 9, gap: 18, slope: 0.1, height: 14, power: 9, spread: 0.5, color: {sodium: 3, white: 1}}
        - {build: lamps, count: 5, clumps: 1, height: 24, power: 120, spread: 0.7, color: {cool: 3, sodium: 2, mercury: 1}}
        - {build: mist, count: 6, length: 420, height: 16, opacity: 0.3}
        - {build: props, count: 2, kinds: {church: 1, dome: 1}, lift: 8, power: 2}
    - depth: 0.16
      deep: 0.8
      scale: [1, 2.9]
      haze: [0.1, 0]
      things:
        - {build: buildings, every: 4.4, clumps: 0.75, height: 15, spread: 0.42, width: 19, gabled: 0.25, offices: 0.2, lit: 0.15, window: 0.9, glow: 0.9, roof: 0.22}
        - {build: buildings, every: 150, height: 40, width: 24, offices: 0.5, lit: 0.25, window: 0.8, glow: 0.9}
        - {build: broadleaves, every: 6, clumps: -1, height: 15, shade: 0.1}
        - {build: lamps, every: 11, height: 12, power: 22, spread: 1.4, clumps: 1, color: {sodium: 6, warm: 4, white: 1, cool: 0.6}}
    # A floodlit landmark.
    - across: [0.1, 0.3]
      depth: 0.42
      scale: 2.6
      things:
        - {build: props, count: 1, kinds: {dome: 3, church: 2, wheel: 1}, lift: 6, power: 2.2}
    # The streets just below us, whose lamps light the walls.
    - depth: 0.8
      deep: 0.75
      scale: [3, 6.5]
      things:
        - {build: buildings, every: 17, height: 14, spread: 0.3, width: 15, gabled: 0.5, offices: 0.1, lit: 0.2, window: 0.55, glow: 0.9, roof: 0.3}
        - {build: broadleaves, every: 70, height: 13, shade: 0.08}
        - {build: lamps, every: 45, height: 9, power: 90, spread: 1}
    # An avenue that runs toward us.
    - one_of:
        - &avenue
          across: [0.5, 0.36]
          depth: [0.02, 0.9]
          scale: [0.5, 2.9]
          haze: [0.35, 0.03]
          things:
            - {build: lamps, count: 260, profile: [1, 0.8, 0.6], clumps: 0.3, aside: [-12, 12], height: 13, power: 9, spread: 0.8, color: {sodium: 6, warm: 2, white: 1, red: 1.5}}
        - {<<: *avenue, across: [0.42, 0.7]}
        - {<<: *avenue, across: [0.62, 0.3], depth: [0.03, 0.3, 0.42, 0.7]}
  near:
    # The roofs beside ours.
    - &roofs
      across: [-0.02, 0.26]
      depth: 1.12
      hill: [150, 120, 30]
      bumpy: 0.3
      scale: 20
      things:
        - {build: props, every: 120, even: true, aside: [-2, 2], up: [0.6, 1], kinds: {pitched roof: 4, flat roof: 1}, turned: 0.45, spread: 0.25}
    - {<<: *roofs, across: [1.02, 0.86], hill: [110, 30]}
    - across: [0.04, 0.2]
      depth: 1.1
      hill: 215
      bumpy: 0
      scale: 27
      things:
        - one_of:
            # A terrace, with people on it.
            - - {build: props, count: 4, up: [1, 1], within: [0.2, 0.2], aside: [-3, 3], kinds: {man: 2, woman: 2, couple: 2, photographer: 1}}
              - {build: props, count: 1, up: [1, 1], within: [0.2, 0.2], spread: 0, kinds: {terrace: 1}}
            - {}
            - {}
    # A tree at our side.
    - across: [1.04, 0.97]
      depth: 1.5
      scale: 80
      things:
        - one_of:
            - {build: branches, count: 3, height: 6.9, leaves: 4, lean: 0.08, droop: 0.25}
            - {build: branches, count: 3, height: 7.1, lean: 0.12, droop: -0.2}
            - {}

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
