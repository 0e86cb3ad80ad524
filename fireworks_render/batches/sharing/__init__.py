"""Cutting videos into segments, so that what rows have in common is made once."""
