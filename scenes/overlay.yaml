# yaml-language-server: $schema=fwrender.schema.json
# A seamless, transparent loop to lay over video. Write it as .mov, .webm or .webp.
background: transparent
duration: 8
loop: true
seed: 6
look: {sky_flash: 0, smoke: 0}
timeline:
  - {at: 0, show: celebration, until: end}
