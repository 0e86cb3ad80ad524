"""Upper limits for a scene. A scene that exceeds one is refused before memory is allocated."""

FILE_BYTES = 16_000_000
# The values in one file. A YAML alias counts as all the values that it repeats.
NODES = 2_000_000
NESTING = 64  # The depth of lists and mappings.
LIKE_DEPTH = 32  # The length of a chain of effects that inherit through `like`.
INCLUDE_DEPTH = 32
CHILD_DEPTH = 8
EFFECT_DEPTH = 16  # How deeply parts, children and rocket tails may be nested.
EMITTERS = 10_000  # The emitters in one effect, counting each use of a part or child.
SHOTS = 1_000_000
PARTICLES = 1_000_000  # The particles in one burst, or in one second of emission.
ALIVE = 20_000_000  # The particles alive at once. This is about 280 `willow` shells.
TRAIL_POINTS = 250_000_000  # The points in all history trails. Each takes 12 bytes.
# The simulation steps before the first frame, summed over all particles. They take a few seconds.
STEPS_BEFORE_START = 5_000_000_000
SIDE_PIXELS = 16_384
FRAME_PIXELS = 70_000_000
FPS = 240
SECONDS = 24 * 60 * 60
TEXT_CHARACTERS = 10_000
PHOTOS = 10_000  # The photos in one slideshow.
NAMES = 10_000  # The names in one cue of credits.
NAME_CHARACTERS = 200
COLORS = 4096  # The colours in one choice, including those of its palettes.
GLYPH_DOTS = 64  # The dots across or down one character.

# The memory for glow and smoke grows with the ratio of the frame's long side to its short side.
ASPECT_RATIO = 64

# A unit is 1/1080 of the frame's short side. UNITS limits lengths, speeds and accelerations. With
# all three limits below, a particle travels at most 1e14 units, whose square still fits a float32.
UNITS = 100_000
SCALE = 100
LIFE_SECONDS = 3600

# Anything that repeats, such as a burst, must wait at least this long between repeats.
SHORTEST_SECONDS = 0.001
