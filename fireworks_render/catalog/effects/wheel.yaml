description: A Catherine wheel that throws spirals of sparks.
like: driver
position: [0.5, 0.5]
sound: hiss
color: "#ffac48"
parts:
  - {space: local, orbit: {radius: 60, speed: 600}, rate: 60, life: 0.034, size: 7, brightness: 16, halo: 0.1}
  - {like: driver, delay: 0.3}  # The delay puts this jet half a turn behind the first.
