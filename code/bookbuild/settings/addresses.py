"""The book's public address and its repository, from ``_config.yml``."""

import re
from dataclasses import dataclass

from sphinx.config import Config

from bookbuild.support.errors import BookError

# Colab opens notebooks only from GitHub, so the workflow pushes them here.
NOTEBOOK_BRANCH = "built-notebooks"


@dataclass(frozen=True)
class Addresses:
    """`site` ends in a slash and `repository` is "owner/name". Either is
    empty if it has not been set."""

    site: str
    repository: str
    branch: str

    def edit(self, docname: str) -> str:
        """Where to suggest an edit to a page."""
        page = f"{self.branch}/{docname}.md"
        return f"https://github.com/{self.repository}/edit/{page}"

    def colab(self, notebook: str) -> str:
        """Where to open a notebook in Colab."""
        path = f"{self.repository}/blob/{NOTEBOOK_BRANCH}/{notebook}"
        return f"https://colab.research.google.com/github/{path}"


def addresses(config: Config) -> Addresses:
    """Read and check the settings."""
    site = config.html_baseurl or ""
    if site and not re.fullmatch(r"https?://[\w.:~%/-]+", site):
        raise BookError(
            "html.baseurl in _config.yml must be a web address such as "
            f"https://example.org/book/, not {site!r}"
        )
    url = config.html_theme_options.get("repository_url") or ""
    github = re.fullmatch(
        r"https://github\.com/([\w-]+/[\w.-]+?)(\.git)?/?", url
    )
    if url and not github:
        raise BookError(
            "repository.url in _config.yml must have the form "
            f"https://github.com/OWNER/NAME, not {url!r}"
        )
    return Addresses(
        site and site.rstrip("/") + "/",
        github[1] if github else "",
        config.html_theme_options.get("repository_branch", "main"),
    )
