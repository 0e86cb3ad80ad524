"""From a string to placed glyphs: characters, fonts, shaping, line breaks and pixels.

Lengths here are in ems, with y down and the baseline at 0.
"""
