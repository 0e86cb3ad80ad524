"""The still parts of a place: its sky, its land, and what flat water would show of them."""
