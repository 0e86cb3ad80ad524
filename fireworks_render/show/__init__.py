"""Cues to shots: repeats, rockets, automatic shows, words and pictures. Free of Numba."""
