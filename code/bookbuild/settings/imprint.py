"""The book's author, copyright and license, once its owner has named them."""

import tomllib
from pathlib import Path

from sphinx.application import Sphinx


def imprint(app: Sphinx) -> list[str]:
    """The lines of the site's footer and of the PDF's imprint page."""
    config = app.config
    named = [
        f"{prefix}{text}"
        for prefix, text in [
            ("By ", config.author),
            ("© ", config.copyright),
            ("License: ", config.license),
        ]
        if text
    ]
    if not named:
        return []
    project = Path(app.srcdir, "pyproject.toml").read_text("utf-8")
    return [*named, f"Version {tomllib.loads(project)['project']['version']}"]


def setup(app: Sphinx) -> None:
    """Register ``license``. Sphinx has the other two settings."""
    app.add_config_value("license", "", "html", str)
