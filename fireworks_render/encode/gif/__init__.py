"""Our GIF encoder. Frames stream through it, so its memory does not grow with the clip.

1. `masking` says how much error a pixel hides: little in a dark, smooth sky, and much in a spark.
2. `palette` weighs sampled pixels by their masking, splits their colours into clusters, and
   refines the clusters by k-means.
3. `dither` gives each colour four palette entries that fill a 2 x 2 pattern.
4. `changes` leaves a pixel alone while its colour is close enough. It also gives each pixel some
   *slack*, or allowed error: none at rest, a little in a glow, and most among sparks.
5. `lzw` spends that slack on longer runs. The result is ordinary LZW.
6. `writer` crops each frame to the pixels that changed, and sets its delay.
"""
