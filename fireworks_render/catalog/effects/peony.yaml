description: A sphere of coloured stars without tails.
like: shell
burst: 300
children:
  - {effect: {like: tinted-spark, life: 0.25..0.7, brightness: 0.7, size: 1.6..2.4}, on: flight, rate: 9}
