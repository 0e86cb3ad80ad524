"""The drawing of frames. Particles become marks, which are lit, rasterised and composited."""
