"""The compositor, and the threads that run it: backdrop, glow and raster to finished bytes."""
