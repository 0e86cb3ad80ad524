# rate: shells a second, on average. size: the scale of an ordinary shell.
# phrases: how often each figure of the choreography comes up.
# shells, ground: what is fired; list one twice to see more of it.
# closers: the shells of the last salvo, and how many.
# schemes: a show moves through these, two or three matching colours at a time.
calm:
  rate: 0.75
  size: 1.1
  phrases: {solo: 5, pair: 3, arc: 1}
  shells: [peony, chrysanthemum, willow, pistil, dahlia, kamuro, palm, falling-leaves]
  ground: [comet]
  closers: [willow, kamuro]
  salvo: 1
  schemes: &schemes
    - ["#ff3346", "#ffb84a", "#ff7a4a"]
    - ["#4a7dff", "#e4ecff", "#3fd4ff"]
    - ["#b450ff", "#ffb84a", "#ff5cb0"]
    - ["#3dff8e", "#ffb84a", "#3fd4ff"]
    - ["#ff3346", "#e4ecff", "#4a7dff"]
    - ["#ff5cb0", "#3fd4ff", "#b450ff"]
celebration:
  rate: 2.3
  size: 1.02
  phrases: {solo: 2, pair: 4, arc: 3, sweep: 2, fan: 2, mines: 1}
  shells: [peony, peony, chrysanthemum, chrysanthemum, pistil, pistil, dahlia, palm, brocade,
           crossette, crackle, ring]
  ground: [comet, mine]
  closers: [kamuro, brocade, willow]
  salvo: 3
  schemes: *schemes
finale:
  rate: 5
  size: 1
  phrases: {pair: 3, arc: 4, sweep: 3, scatter: 3, fan: 2, mines: 1}
  shells: [peony, peony, peony, chrysanthemum, chrysanthemum, pistil, pistil, dahlia, dahlia,
           brocade, crossette, crackle, spider, strobe]
  ground: [comet, mine]
  closers: [kamuro, brocade]
  salvo: 5
  schemes: *schemes
