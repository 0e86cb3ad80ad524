"""Streaming GIFs: one palette for the clip, and each frame holds only what visibly changed."""
