"""The book's author, copyright and license, once its owner has named them."""

from sphinx.application import Sphinx

from classifiers import __version__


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
    return [*named, f"Version {__version__}"]


def setup(app: Sphinx) -> None:
    """Register ``license``. Sphinx has the other two settings."""
    app.add_config_value("license", "", "html", str)
