"""From the reader's own table to a model one can defend (chapter 16).

The steps, in order, are `reading.read_table`, `examples.find_examples`,
`evaluation.evaluate` and `predictions.predict`. The `classifiers fit`
command calls them in turn.
"""
