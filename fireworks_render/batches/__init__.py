"""One scene, many variants: rows of data, the segments that they share, and who makes them."""
