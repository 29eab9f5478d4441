"""Python in the browser: its runtime, the editors and the playground."""
