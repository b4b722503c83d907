game: dots:rows=2,cols=2
algorithm: sarsa
budget:
  games: 40000
sarsa:
  step_size: 0.3
evaluation:
  every: 10000
