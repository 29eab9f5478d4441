"""Finding out which rows are related, and cutting the folds to suit.

Random folds flatter a model when a test row has relatives among the training
rows: visits of one patient, or readings of one hour. `plans` has the ways to
cut folds, `clues` lists those that a table suggests, and `choice` tests them.
"""
