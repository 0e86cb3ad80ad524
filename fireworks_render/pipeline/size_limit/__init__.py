"""`--max-size`: the best-looking file that fits."""
