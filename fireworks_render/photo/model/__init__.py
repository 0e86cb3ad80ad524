"""Labelling the pixels of a photo, with a pretrained network and a small classifier."""
