description: A sphere of coloured stars without tails.
like: shell
burst: 260
