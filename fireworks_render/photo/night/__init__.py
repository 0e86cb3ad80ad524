"""Turns a framed photo into night. What reaches a pixel is the same on every processor."""
