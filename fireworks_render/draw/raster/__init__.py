"""Marks to sharp light and paint, a band of pixels at a time."""
