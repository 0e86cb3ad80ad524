"""What each sound is made of. Levels are amplitudes, where 1 is full scale."""

from __future__ import annotations

from collections.abc import Mapping

from fireworks_render.sound.layers import BlastLayer, NoiseLayer, SoundLayer, WhistleLayer
from fireworks_render.sound.noise import Texture

# A texture is noise between two frequencies, in Hz.
# The deep part of a bang is heard only on headphones and large speakers.
THUD = Texture(40, 170, length=3)
# These are the parts of a bang that a phone can play. Its speaker is weak below 400 Hz.
BOOM = Texture(230, 950, length=4)
CRACK = Texture(700, 4200, length=2)
# These are echoes from hills and houses. Air absorbs high frequencies, so low ones last longer.
THUNDER = Texture(35, 140, length=16, swell=0.75, swell_hz=7)
ROLL = Texture(200, 760, length=15, swell=0.8, swell_hz=13)
# These are the sounds of burning powder and gas.
RUSH = Texture(900, 3000, length=9, swell=0.45, swell_hz=31)
SPRAY = Texture(2800, 7500, length=10, swell=0.35, swell_hz=19)
SNAPS = Texture(1100, 6000, length=12, snaps_hz=85)
EMBERS = Texture(900, 4500, length=25, snaps_hz=5)

# Anything that explodes has this attack, which is 5 samples long.
SUDDEN_S = 0.0001

# The first three numbers of a layer are its level, and its attack and decay in seconds.
RECIPES: Mapping[str, tuple[SoundLayer, ...]] = {
    "lift": (
        BlastLayer(0.16, 0.001, 0.04, hz=85),
        NoiseLayer(0.05, 0.001, 0.03, texture=BOOM),
        NoiseLayer(0.016, 0.08, 0.22, texture=RUSH),
        NoiseLayer(0.012, 0.1, 0.25, texture=THUNDER, diffuse=True),
    ),
    "burst": (
        BlastLayer(0.26, SUDDEN_S, 0.05, hz=58),
        NoiseLayer(0.15, SUDDEN_S, 0.014, texture=CRACK),
        NoiseLayer(0.15, SUDDEN_S, 0.06, texture=BOOM),
        NoiseLayer(0.10, 0.005, 0.16, texture=THUD),
        NoiseLayer(0.028, 0.01, 0.07, texture=BOOM, echo_s=0.45, diffuse=True),
        NoiseLayer(0.04, 0.08, 0.48, texture=ROLL, diffuse=True),
        NoiseLayer(0.06, 0.25, 0.65, texture=THUNDER, diffuse=True),
    ),
    "salute": (
        BlastLayer(0.42, SUDDEN_S, 0.07, hz=48),
        NoiseLayer(0.36, SUDDEN_S, 0.03, texture=CRACK),
        NoiseLayer(0.26, SUDDEN_S, 0.085, texture=BOOM),
        NoiseLayer(0.17, 0.005, 0.2, texture=THUD),
        NoiseLayer(0.04, 0.002, 0.04, texture=CRACK, echo_s=0.3, diffuse=True),
        NoiseLayer(0.05, 0.01, 0.09, texture=BOOM, echo_s=0.8, diffuse=True),
        NoiseLayer(0.07, 0.08, 0.55, texture=ROLL, diffuse=True),
        NoiseLayer(0.09, 0.25, 0.8, texture=THUNDER, diffuse=True),
    ),
    "pop": (
        BlastLayer(0.12, SUDDEN_S, 0.01, hz=190),
        NoiseLayer(0.11, SUDDEN_S, 0.008, texture=CRACK),
        NoiseLayer(0.06, SUDDEN_S, 0.022, texture=BOOM),
        NoiseLayer(0.009, 0.04, 0.2, texture=ROLL, diffuse=True),
    ),
    "whistle": (
        WhistleLayer(0.028, 0.07, 0.07, hz=1900),
        NoiseLayer(0.005, 0.07, 0.07, texture=RUSH),
        NoiseLayer(0.003, 0.25, 0.25, texture=RUSH, diffuse=True),
    ),
    "crackle": (
        NoiseLayer(0.021, 0.12, 0.12, texture=SNAPS),
        NoiseLayer(0.011, 0.2, 0.2, texture=SNAPS, diffuse=True),
        NoiseLayer(0.004, 0.35, 0.35, texture=ROLL, diffuse=True),
    ),
    "hiss": (
        NoiseLayer(0.011, 0.15, 0.15, texture=SPRAY),
        NoiseLayer(0.009, 0.15, 0.15, texture=RUSH),
        NoiseLayer(0.003, 0.15, 0.15, texture=SNAPS),
        NoiseLayer(0.007, 0.3, 0.3, texture=ROLL, diffuse=True),
    ),
    "torch": (
        NoiseLayer(0.011, 0.2, 0.2, texture=THUNDER),
        NoiseLayer(0.005, 0.2, 0.2, texture=ROLL),
        NoiseLayer(0.001, 0.2, 0.2, texture=RUSH),
        NoiseLayer(0.0007, 0.2, 0.2, texture=EMBERS),
    ),
}
