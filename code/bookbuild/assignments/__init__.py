"""The assignments: starters for the site, and solutions for the marker."""
