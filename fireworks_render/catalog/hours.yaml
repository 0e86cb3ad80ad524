# The times of night from which a place's seed chooses. Colours are written as they are displayed.
# `ambient` is the sky's light on a white wall, `haze` is the colour of distance, and `moon` is the
# light on snowy peaks. `lamps` is a factor on lamps and windows: a camera exposes a darker night
# for longer, so its lamps look brighter.

# Deep blue, with the last orange of sunset at one side.
afterglow:
  ambient: "#101a34"
  haze: "#091534"
  moon: "#40446c"
  lamps: 1.2
  sky:
    stars: 80
    glows:
      - {color: "#01051e", reach: 1500}
      - {color: "#03246c", reach: 210, above: 100, profile: [0.6, 0.65, 0.8, 1, 1.2]}
      - {color: "#1c5870", reach: 110, profile: [0.3, 0.35, 0.55, 0.9, 1.3]}
      - {color: "#d07428", reach: 54, profile: [0.08, 0.16, 0.4, 0.85, 1.2]}
    clouds:
      - size: 480
        streaks: 8.5
        cover: 0.4
        soft: 0.7
        opacity: 0.8
        glows:
          - {color: "#01051a", reach: 1200}
          - {color: "#121c44", reach: 200, profile: [0.6, 0.7, 1, 1.2]}
          - {color: "#74383c", reach: 90, profile: [0.05, 0.2, 0.6, 1.2]}

# The blue hour: the whole sky still glows.
blue:
  ambient: "#101e44"
  haze: "#0a1e50"
  moon: "#283c74"
  lamps: 1.2
  sky:
    stars: 100
    glows:
      - {color: "#020a2c", reach: 1500}
      - {color: "#032878", reach: 280, above: 60, profile: [0.7, 0.85, 1, 1.1]}
      - {color: "#14588c", reach: 120, profile: [0.5, 0.7, 1, 1.2]}
      - {color: "#6c4448", reach: 44}
    clouds:
      - size: 700
        streaks: 7
        cover: 0.32
        soft: 1
        opacity: 0.65
        glows:
          - {color: "#020824", reach: 1200}
          - {color: "#18245a", reach: 200}

# A purple dusk, with a rose horizon.
violet:
  ambient: "#100e24"
  haze: "#18122e"
  moon: "#342c58"
  lamps: 1.45
  sky:
    stars: 60
    glows:
      - {color: "#030314", reach: 1500}
      - {color: "#101450", reach: 250, above: 50, profile: [0.7, 0.8, 1, 1.15]}
      - {color: "#442858", reach: 110, profile: [0.45, 0.55, 0.9, 1.25]}
      - {color: "#b85434", reach: 48, profile: [0.1, 0.2, 0.6, 1.2]}
    clouds:
      - size: 500
        streaks: 7
        cover: 0.4
        soft: 0.9
        opacity: 0.7
        glows:
          - {color: "#050414", reach: 1100}
          - {color: "#3c2040", reach: 150, profile: [0.4, 0.5, 0.9, 1.3]}

# A northern summer night, which never gets quite dark.
teal:
  ambient: "#08161e"
  haze: "#081c28"
  moon: "#204050"
  lamps: 1.45
  sky:
    stars: 160
    glows:
      - {color: "#010610", reach: 1500}
      - {color: "#03203a", reach: 240, profile: [0.6, 0.75, 1, 1.2]}
      - {color: "#144c56", reach: 105, profile: [0.35, 0.5, 0.9, 1.3]}
      - {color: "#706028", reach: 42, profile: [0.05, 0.15, 0.6, 1.2]}
    clouds:
      - size: 560
        streaks: 9
        cover: 0.36
        soft: 0.7
        opacity: 0.75
        glows:
          - {color: "#020812", reach: 1200}
          - {color: "#0c2430", reach: 190, profile: [0.6, 0.7, 1, 1.2]}

# A clear night under a moon that is out of view.
moonlit:
  ambient: "#0b1430"
  haze: "#070e26"
  moon: "#344874"
  lamps: 1.5
  sky:
    stars: 600
    glows:
      - {color: "#010310", reach: 1500}
      - {color: "#071a4a", reach: 260, profile: [1.4, 1, 0.7, 0.5]}
    clouds:
      - size: 420
        streaks: 7
        cover: 0.38
        soft: 1
        opacity: 0.7
        glows:
          - {color: "#030614", reach: 1500}
          - {color: "#1c2c50", reach: 300, profile: [1.4, 1, 0.6, 0.45]}

# Grey-blue cloud.
slate:
  ambient: "#0a1018"
  haze: "#0e1620"
  moon: "#202c3c"
  lamps: 1.7
  sky:
    glows:
      - {color: "#02050b", reach: 1300}
      - {color: "#0a1626", reach: 260}
      - {color: "#203240", reach: 100, profile: [0.6, 0.7, 1, 1.2]}
      - {color: "#2c2418", reach: 40}
    clouds:
      - size: 440
        streaks: 5.5
        cover: 0.5
        soft: 0.9
        opacity: 0.8
        glows:
          - {color: "#04060b", reach: 1200}
          - {color: "#1c2630", reach: 220, profile: [0.6, 0.8, 1.1, 1.2]}

# Low cloud that the town's street lamps light from below.
sodium:
  ambient: "#0e0b0c"
  haze: "#160e0e"
  moon: "#281e1e"
  lamps: 1.9
  sky:
    glows:
      - {color: "#02030e", reach: 1200}
      - {color: "#0a0c26", reach: 260, above: 80}
      - {color: "#301a12", reach: 85, profile: [1.1, 1.4, 0.9, 0.4, 0.35, 0.6, 0.45]}
    clouds:
      - size: 480
        streaks: 5.5
        cover: 0.45
        soft: 1.1
        opacity: 0.7
        glows:
          - {color: "#05050e", reach: 900}
          - {color: "#341e16", reach: 140, profile: [1, 1.3, 0.9, 0.4, 0.3, 0.5, 0.4]}

# Midnight.
black:
  ambient: "#06070c"
  haze: "#0a0a12"
  moon: "#141a2a"
  lamps: 2
  sky:
    stars: 60
    glows:
      - {color: "#010104", reach: 1200}
      - {color: "#05060f", reach: 280}
      - {color: "#16121a", reach: 95, profile: [0.6, 0.7, 1, 1.2]}
      - {color: "#22140c", reach: 40}
