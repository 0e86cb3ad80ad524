description: The shell that bursts behind each photo of a slideshow.
like: chrysanthemum
color: "#ffb460"
