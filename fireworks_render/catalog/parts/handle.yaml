description: The wooden handle of a torch.
space: local
burst: 1
restart: true
life: 0.1013  # This odd length keeps frames from falling exactly between two lives.
sprite: handle
blend: normal
size: 600
color: white
layer: 1
trails: false
