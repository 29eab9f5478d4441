"""The website: its look, math, fonts, search and credits."""
