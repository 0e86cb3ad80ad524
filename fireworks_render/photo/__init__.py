"""Reads a user's photo as a place: its mask, and the part of it that the frame shows."""
