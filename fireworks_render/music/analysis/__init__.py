"""Listening to a song. Start at `listening.py`.

Equal samples give an equal result on any CPU. Floats meet only + - * / and sqrt, element by
element, and are summed in one order (`signals.py`); paths are scored in integers.
"""
