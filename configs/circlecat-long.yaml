# The built-in cat and blocker, in about an hour of one recent core.
#
# The circlecat preset explains the settings that the two share.
game: circlecat
algorithm: alphazero

budget:
  games: 96000

selfplay:
  generation: 64
  discount: 0.985
  boards: ["circlecat:blocks=4-8", "circlecat:blocks=4-8", "circlecat:rows=9,cols=9"]

# In a run as short as the circlecat preset's, this does as well as half the width.
network:
  width: 32
  depth: 6

optimizer:
  learning_rate: 0.003
  weight_decay: 0.05
  batch_size: 128

replay:
  positions: 150000

search:
  simulations: 8
  value_range: 0.02
  lambda: 0.85
  resign: 0.6
  reduced: 0.6
  solve: 150
  probes: 0

evaluation:
  every: 12000
  games: 200
  # Late checkpoints differ by little.
  duel: 1000
