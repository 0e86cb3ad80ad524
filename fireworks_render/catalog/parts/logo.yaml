description: The sparks of an image cue.
like: words
hue_jitter: 0
brightness: 0.8..1.3
twinkle: 0.3
