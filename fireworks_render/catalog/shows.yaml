# Each show has these settings:
#   rate     The average number of shells per second.
#   size     A factor on the scale of every shot.
#   spread   The width of the cluster of shells, as a multiple of the sky's height.
#   tiers    For each tier, `share` is its shots per second as a share of `rate`. `counts` lists the
#            numbers of shots that one of its phrases may have.
#   shells   The effects of the large tier. An effect that is listed twice is fired twice as often.
#   small    The effects of the medium and small tiers, which bring most of the colour.
#   ground   The effect for comets, and then the effect for mines.
#   closers  The effects that can lead the last salvo.
#   salvo    The size of a salvo. It has one leading shell and twice this number, less one, of
#            companions. At 1, the leading shell bursts alone.
#   schemes  The colour schemes that a show moves through. In each, the first two colours lead and
#            the third is a highlight.
calm:
  rate: 1.3
  size: 0.95
  spread: 1
  tiers:
    large: {share: 0.42, counts: [1]}
    medium: {share: 0.36, counts: [1, 2]}
    small: {share: 0.22, counts: [2, 3]}
    ground: {share: 1.1, counts: [5, 7]}
  shells: [peony, peony, chrysanthemum, chrysanthemum, pistil, pistil, dahlia, diadem, willow,
           kamuro, palm]
  small: [peony, peony, pistil, dahlia, pearls, chrysanthemum, falling-leaves]
  ground: [comet]
  closers: [willow, kamuro]
  salvo: 1
  schemes: &schemes
    - ["#ff2018", "#ff9830", "#ff3058"]
    - ["#ff3060", "#2868ff", "#ffa040"]
    - ["#ff2c64", "#ff9838", "#c058ff"]
    - ["#1c80ff", "#ff7820", "#ff3080"]
    - ["#ff9838", "#ff2c90", "#a060ff"]
    - ["#ff2018", "#2860ff", "#ffc890"]
    - ["#ff2820", "#ff9838", "#38e888"]
    - ["#ff3490", "#18a8ff", "#ffa040"]
    - ["#ff4414", "#b060ff", "#ffa848"]
    - ["#ff2440", "#ffa040", "#2c70ff"]
    - ["#d050f0", "#ff9030", "#ff2828"]
celebration:
  rate: 2.8
  size: 1.1
  spread: 1.2
  tiers:
    large: {share: 0.3, counts: [1]}
    medium: {share: 0.44, counts: [1, 1, 2]}
    small: {share: 0.26, counts: [2, 3]}
    ground: {share: 1.9, counts: [7, 9, 11]}
  shells: [chrysanthemum, chrysanthemum, chrysanthemum, chrysanthemum, diadem, diadem, pistil,
           pistil, brocade, brocade, kamuro, kamuro, willow]
  small: [peony, peony, peony, pistil, pistil, pistil, dahlia, dahlia, pearls, pearls,
          chrysanthemum, chrysanthemum, chrysanthemum, diadem, crackle]
  ground: [comet, mine]
  closers: [kamuro, brocade, willow]
  salvo: 3
  schemes: *schemes
finale:
  rate: 4.6
  size: 1.04
  spread: 1.35
  tiers:
    large: {share: 0.23, counts: [1]}
    medium: {share: 0.44, counts: [1, 2, 3]}
    small: {share: 0.33, counts: [3, 4]}
    ground: {share: 1.5, counts: [9, 11, 15]}
  shells: [chrysanthemum, chrysanthemum, chrysanthemum, pistil, pistil, diadem, diadem,
           brocade, brocade, kamuro, kamuro, willow]
  small: [peony, peony, peony, peony, pistil, pistil, dahlia, pearls, pearls, diadem,
          chrysanthemum, chrysanthemum, crackle, strobe]
  ground: [comet, mine]
  closers: [kamuro, brocade]
  salvo: 5
  schemes: *schemes
# This show's rate is for a bar of middling loudness. It has no shells that break twice, since the
# second break would miss the beat.
music:
  rate: 3.2
  size: 1
  spread: 1.5  # This is wide, so that each beat has its own part of the sky.
  tiers:
    large: {share: 0.32, counts: [1]}
    medium: {share: 0.4, counts: [1]}
    small: {share: 0.28, counts: [3]}
    ground: {share: 1.2, counts: [6]}
  shells: [peony, chrysanthemum, pistil, dahlia, peony, peony, chrysanthemum, chrysanthemum,
           pistil, dahlia]
  small: [peony, peony, peony, pistil, dahlia, dahlia, chrysanthemum]
  ground: [comet, mine]
  closers: [kamuro, brocade, willow]
  salvo: 5
  schemes: *schemes
