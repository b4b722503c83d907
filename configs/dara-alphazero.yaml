# AlphaZero on Dara. It is weaker than the dara preset, but its network has a policy, and plays any size of board.
game: dara
algorithm: alphazero

budget:
  games: 44000

selfplay:
  # The start is fixed, so some games open at random to keep the positions varied.
  random_openings: 0.5
  opening_moves: 22
  # Only a weak opponent lets x build so much that it has no legal last drop.
  one_sided: 0.2
  opponents: [self*7, random]

network:
  width: 32
  depth: 2

optimizer:
  batch_size: 128

replay:
  positions: 60000

search:
  value_range: 0.02
  lambda: 0.85
  resign: 0.7

evaluation:
  every: 11000
  games: 300
  # The game's own baselines are soon beaten every time, and then show no progress.
  against: ["alphabeta:depth=4"]
