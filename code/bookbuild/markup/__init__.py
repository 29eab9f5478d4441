"""The directives, roles and macros that chapters are written in."""
