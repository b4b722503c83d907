game: dara:rows=3,cols=4,pieces=3,quiet=6
algorithm: auto
seed: 1

budget:
  games: 128
  time: 0s
  work: 0s

evaluation:
  duel: 4
  every: 48
  games: 4

network:
  width: 4

optimizer:
  batch_size: 32

selfplay:
  generation: 16
workers: 1
