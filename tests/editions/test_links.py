"""Links, descriptions, search and the 404 page of the built site."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def pages(build):
    html = build / "html"
    paths = [*html.glob("*.html"), *html.glob("book/**/*.html")]
    assert len(paths) > 20
    return {
        path: BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in paths
    }


def test_every_internal_link_and_anchor_leads_somewhere(pages, build):
    anchors = {
        path: {tag["id"] for tag in page.select("[id]")}
        for path, page in pages.items()
    }
    broken = []
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            address = tag.get("href", tag.get("src"))
            url = urlsplit(address)
            if url.scheme:
                continue
            # An absolute path would break under a sub-path or from a disk.
            target = path
            if url.path:
                target = (path.parent / unquote(url.path)).resolve()
            found = target.is_file() and target.is_relative_to(build / "html")
            if found and url.fragment and target in anchors:
                found = unquote(url.fragment) in anchors[target]
            if not found:
                broken.append(f"{path.name}: {address}")
    assert broken == []


def test_every_page_has_its_own_description(pages, build):
    described = {}
    for path, page in pages.items():
        if path.is_relative_to(build / "html/book"):
            tag = page.select_one("meta[name=description]")
            assert tag, f"{path.name} has no description"
            assert page.select_one('meta[property="og:description"]')
            assert described.setdefault(tag["content"], path) == path


def test_every_notebook_is_offered_by_its_chapter(pages, build):
    offered = {
        link["href"].rpartition("/")[2]
        for page in pages.values()
        for link in page.select('.editions a[download][href*="notebooks/"]')
    }
    written = {path.name for path in build.glob("html/notebooks/*.ipynb")}
    assert offered == written
    assert len(written) >= 16


def test_search_finds_a_chapter(page, site):
    page.goto(f"{site}search.html?q=Rosenblatt")
    page.locator('#search-results a[href*="perceptron.html"]').first.click()
    expect(page.locator("article h1")).to_contain_text("The perceptron")


def test_the_404_page_leads_home_from_any_depth(browser, site, build):
    tab = browser.new_page()
    wrong = f"{site}book/no/such/page.html"
    tab.route(
        wrong,
        lambda route: route.fulfill(status=404, path=build / "html/404.html"),
    )
    tab.goto(wrong)
    sitemap = build / "html/sitemap.xml"
    if sitemap.exists():  # The site has a public address.
        site = re.findall(r"<loc>(.*)book/index\.", sitemap.read_text())[0]
    expect(tab.locator("a")).to_have_attribute("href", f"{site}index.html")
    tab.close()
