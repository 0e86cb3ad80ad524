"""Cues that the user times and places: effects, words, pictures, and their rockets."""
