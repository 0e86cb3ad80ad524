# What `--for` knows. The first format is the default. Services change their limits without notice;
# the figures for wechat-sticker, slack-emoji, email and reels are second-hand.
github:
  formats: [mp4, gif]
  max_size: 10MB
discord:
  formats: [mp4, gif, webm, webp, png, jpg]
  max_size: 20MiB
whatsapp:
  formats: [mp4]
  max_size: 16MB
  simple_h264: true
wechat:
  formats: [mp4]
  max_size: 10MB
wechat-sticker:
  formats: [gif]
  max_size: 500KB
  size: [240, 240]
slack-emoji:
  formats: [gif, png]
  max_size: 128KB
  size: [128, 128]
  most_frames: 50
email:
  formats: [gif, mp4]
  # Mail allows 25 MB, and its encoding makes an attachment 37% larger.
  max_size: {gif: 1MB, mp4: 18MB}
  first_frame_advice: >-
    older versions of Outlook show only the first frame of a GIF, so start on the greeting, with
    --from or the scene's `highlight`
reels:
  formats: [mp4]
  max_size: 300MB
  size: [1080, 1920]
  lowest_fps: 23
  highest_fps: 60
  shortest_s: 3
  longest_s: 900
  peak_mbps: 25
  sound_kbps: 124  # The limit is 128, and the encoder overshoots a little.
  edit_lists: false
