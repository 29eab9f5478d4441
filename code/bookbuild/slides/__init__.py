"""The slides: a deck for each chapter, shown by reveal.js."""
