"""Reading pictures, fonts, sound and video, and running ffmpeg."""
