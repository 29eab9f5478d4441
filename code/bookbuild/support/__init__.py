"""Small tools that the other folders share. None is a Sphinx extension."""
