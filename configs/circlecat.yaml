# A strong cat and blocker, in about six minutes on two recent cores, and twelve on older ones.
#
# The quickstart preset explains the settings that the two share.
game: circlecat
algorithm: alphazero

budget:
  games: 32000

selfplay:
  discount: 0.985
  # With 8 blocks the blocker can nearly always win. Either seat can win these starts, so both learn more.
  boards: ["circlecat:blocks=4-8", "circlecat:blocks=4-8", "circlecat:rows=9,cols=9"]

# A wall on one side of the board matters on the other, and each residual block sees two cells further.
network:
  width: 16
  depth: 6

optimizer:
  learning_rate: 0.004
  weight_decay: 0.1

replay:
  positions: 30000

search:
  simulations: 8
  value_range: 0.02
  lambda: 0.85
  # A cat that has lost drags the game out, and those moves teach little.
  resign: 0.6
  reduced: 0.6
  solve: 100
  probes: 0

evaluation:
  every: 8000
  games: 200
