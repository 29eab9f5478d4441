"""What the two settings for publishing add to a site."""

from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from bookbuild.settings.addresses import addresses
from tiny_book import Book

SITE = "https://example.org/book"
REPOSITORY = "https://github.com/example/book"


def test_links_appear_only_when_their_settings_do(tmp_path):
    book = Book(tmp_path)
    book.build()
    page = book.site("book/two.html")
    assert 'href="../notebooks/02-two.ipynb"' in page
    for absent in ["colab.research", "Suggest an edit", "the-line.pdf"]:
        assert absent not in page
    assert not (tmp_path / "_build/html/sitemap.xml").exists()

    unset = book.read("_config.yml")
    book.replace("_config.yml", 'baseurl: ""', f"baseurl: {SITE}")
    book.replace("_config.yml", ' url: ""', f" url: {REPOSITORY}")
    assert book.build() == set()
    page = book.site("book/two.html")
    assert f"{REPOSITORY}/edit/main/book/two.md" in page
    assert "github/example/book/blob/built-notebooks/02-two.ipynb" in page
    assert f'rel="canonical" href="{SITE}/book/two.html"' in page
    sitemap = ElementTree.fromstring(book.site("sitemap.xml"))
    assert f"{SITE}/book/two.html" in [url[0].text for url in sitemap]
    assert f'href="{SITE}/index.html"' in book.site("404.html")
    notebook = book.site("notebooks/02-two.ipynb")
    assert f"[chapters] @ {SITE}/notebooks/drawing_the_line-" in notebook
    assert f"{SITE}/book/one.html#ch-one" in notebook

    book.write("_config.yml", unset)
    book.build()
    assert not (tmp_path / "_build/html/sitemap.xml").exists()
    assert "example" not in book.site("notebooks/02-two.ipynb")


@pytest.mark.parametrize(
    ("site", "repository", "message"),
    [
        ("example.org", "", "baseurl .* not 'example.org'"),
        ("", "example/book", "repository.url .* not 'example/book'"),
    ],
)
def test_a_bad_address_is_refused(site, repository, message):
    config = SimpleNamespace(
        html_baseurl=site, html_theme_options={"repository_url": repository}
    )
    with pytest.raises(SystemExit, match=message):
        addresses(config)
