description: A torch on a wooden handle.
like: torch
position: [0.5, 0.7]
parts: [handle, torch-embers, firelight]
