description: A torch on a wooden handle.
like: torch
position: [0.5, 0.7]
layer: 2  # It stands by the camera, in front of a place's near land.
parts: [handle, torch-embers, firelight]
