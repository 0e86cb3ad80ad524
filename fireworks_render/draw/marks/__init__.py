"""Turning particles and captions into marks, which say what to draw and in which order."""
