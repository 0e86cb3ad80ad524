description: The sparks of an image cue.
like: words
hue_jitter: 0
brightness: 0.4..0.6
twinkle: 0.3
