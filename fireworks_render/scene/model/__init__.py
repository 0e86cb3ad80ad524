"""The keys of a scene, its cues and its emitters, and how their names are resolved."""
