"""Finds what is what in a photo, with a pretrained network and a small head of our own."""
