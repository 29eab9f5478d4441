"""What the book's owner sets in ``_config.yml``."""
