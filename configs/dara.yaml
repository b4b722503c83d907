# TD(λ) on Dara, from the bare board, in about eight minutes on two cores.
game: dara
algorithm: td

budget:
  work: 20m

selfplay:
  # Good play alone does not reach the odd positions that a weak opponent leads to.
  opponents: [self*31, random]
  random_openings: 0.5

td:
  # Dara gains nothing from the wider exploration of the defaults.
  noise: 0.025

evaluation:
  every: 200000
  games: 300
  # The game's own baselines are soon beaten every time, and then show no progress.
  against: ["alphabeta:depth=4"]
