# The study in format1 was run from this file.
game: dots:rows=1,cols=2
algorithm: qlearning
workers: 1
budget: {games: 100}
selfplay: {generation: 25}
tune:
  trials: 6
  startup: 2
  games: 10
  leaders: 1
  repeats: 1
  space:
    selfplay.epsilon: {min: 0.1, max: 0.9}
