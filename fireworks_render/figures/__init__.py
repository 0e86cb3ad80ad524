"""Words and pictures as arrays: targets for sparks, crisp captions and pen strokes.

Lengths are in units, and every result is centred on (0, 0) by the bounds of its ink.
Start at `subjects.py`, which is the only module that other packages need.
"""
