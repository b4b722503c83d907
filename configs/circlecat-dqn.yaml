# DQN on Circle the Cat, by self-play.
game: circlecat
algorithm: dqn

budget:
  games: 16000

selfplay:
  generation: 64
  discount: 0.97
  epsilon: 0.01
  curriculum: 0.15

network:
  width: 16
  depth: 2

optimizer:
  learning_rate: 0.004

dqn:
  steps: 4
  temperature: 0.03

evaluation:
  every: 4000
  games: 300
