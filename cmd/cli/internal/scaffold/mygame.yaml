# The trainer picks the learner and its settings. "./mygame config mygame.yaml" shows every key.
game: mygame
