game: dara:rows=3,cols=4,pieces=3,quiet=6
algorithm: td
seed: 1
start_from: ""
workers: 1
budget:
  games: 128
  work: 0s
  time: 0s
selfplay:
  generation: 16
  discount: 1
  epsilon: 0.02
  random_openings: 0.5
  opening_moves: 12
  one_sided: 0
  curriculum: 0.1
  max_moves: 1000
  opponents: []
  seat: ""
  boards: []
network:
  kind: auto
  width: 4
  depth: 2
  encoder: raw
  pooling: false
  parity: false
optimizer:
  learning_rate: 0.005
  final_rate: 0.05
  weight_decay: 0
  value_weight: 4
  batch_size: 32
  shards: 4
  average: 0.995
replay:
  positions: 30000
  reuse: 1.5
  share: 0
evaluation:
  every: 48
  games: 4
  against: []
  duel: 4
  seed: 1
  patience: 0
td:
  lambda: 0.8
  noise: 0.025
  windows:
    - 1x2
