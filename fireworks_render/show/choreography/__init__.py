"""Automatic shows: what is fired when, where and in which colour."""
