# The built-in player of 5x5 Dots and Boxes, in about an hour of one recent core.
#
# The dots and dots-5x5 presets explain the settings that they share with this one.
game: dots:rows=5,cols=5
algorithm: alphazero

budget:
  games: 96000

selfplay:
  generation: 64
  discount: 1
  random_openings: 0.7
  opening_moves: 24
  opponents: [self*2, smartguess]

# Chains wind across the whole board, and each residual block sees a little further.
network:
  width: 48
  depth: 8

optimizer:
  learning_rate: 0.003
  weight_decay: 0.03
  batch_size: 256

replay:
  positions: 300000
  # A label costs less than learning from it, so new ones take the place of repeats.
  reuse: 1.5

search:
  simulations: 6
  value_range: 0.1
  # That is enough for about the last 36 of the 60 lines.
  solve: 6000
  probes: 4

evaluation:
  every: 12000
  games: 300
  duel: 1000
