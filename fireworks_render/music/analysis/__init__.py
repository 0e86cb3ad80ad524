"""The analysis of a song. Start reading at `listening.py`.

The same samples give the same result on any CPU. Floating-point numbers go only through
`+ - * /` and `sqrt`, and `signals.py` adds them in a fixed order. Searches keep integer scores.

A *frame* is 10 ms of sound. A *curve* is an array whose last axis is time.
"""
