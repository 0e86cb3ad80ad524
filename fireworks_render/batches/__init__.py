"""One scene, many variants: rows of data, the stretches that they share, and who makes them."""
