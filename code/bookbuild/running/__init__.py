"""Running the chapters, and doing again only what a change has made stale."""
