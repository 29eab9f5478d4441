"""Resolve a numbered reference without loading its target's page anew.

Sphinx does so for every ``numref``, only to see what kind of thing it names.
"""

from functools import cache, cached_property
from typing import Any

from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment


class SharedPages:
    """The environment, for a user that only looks at the pages it gets."""

    def __init__(self, env: BuildEnvironment) -> None:
        self.env = env
        self.get_doctree = cache(env.get_doctree)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.env, name)


class Labels(StandardDomain):
    """Sphinx resolves nothing until it has read every page."""

    @cached_property
    def shared(self) -> Any:
        """What stands in for the environment."""
        return SharedPages(self.env)

    def resolve_xref(self, env: BuildEnvironment, *reference: Any) -> Any:
        """As Sphinx does it, with each page loaded once."""
        return super().resolve_xref(self.shared, *reference)


def setup(app: Sphinx) -> None:
    """Replace the standard domain."""
    app.add_domain(Labels, override=True)
