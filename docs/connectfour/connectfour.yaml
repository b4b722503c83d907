# The defaults suit it: auto picks the learner, and trains for about two minutes.
game: connectfour
