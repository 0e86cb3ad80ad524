description: A Catherine wheel that throws spirals of sparks.
like: driver
position: [0.5, 0.5]
sound: hiss
color: "#ffc470"
parts:
  - {like: driver, delay: 0.3}  # Half a turn behind.
