"""The notebook edition."""
