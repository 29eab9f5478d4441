"""A course edition: some of the chapters, under their own numbers."""
