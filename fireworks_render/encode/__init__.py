"""Turning finished frames and sound into files."""
