"""Marking a class's answers, for `classifiers mark`.

`submissions` reads the files, and `notebooks` cuts each answer out of its
notebook. `processes` has each answer checked by a `worker`, within `limits`.
`results` writes the marks and the feedback.
"""
