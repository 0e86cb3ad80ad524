"""One render, from a scene and options to finished files."""
