"""`make serve`, as an author sees it in a browser."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from bookbuild.serving.files import Server
from bookbuild.serving.live import LiveHandler
from bookbuild.serving.status import Board
from tiny_book import Book

PATIENCE = 180_000  # milliseconds


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path)


@pytest.fixture
def address(book):
    """Of a server that starts with nothing built."""
    serve = [sys.executable, "-m", "bookbuild.serve", "0"]
    with book.start(command=serve) as server:
        try:
            address = server.stdout.readline().split()[-1]
            threading.Thread(target=server.stdout.read, daemon=True).start()
            yield address
        finally:
            server.terminate()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_an_open_page_follows_every_save(book, address, page):
    def see(text, where="article"):
        expect(page.locator(where)).to_contain_text(text, timeout=PATIENCE)

    def download(name):
        with urlopen(address + name) as file:
            return file.read().decode()

    page.goto(f"{address}book/one.html")
    see("got 1234")

    for number in range(3):  # within one second
        book.append("book/one.md", f"Sentence {number}.\n")
    see("Sentence 2.")
    assert "Sentence 2." in download("notebooks/01-one.ipynb")
    assert "Sentence 2." in download("searchindex.js")

    good = book.read("book/one.md")
    for fault, cause in [
        ("$\\nosuchmacro <b>$", "\\nosuchmacro <b>"),
        ("{ref}`no-such-label`", "no-such-label"),
    ]:
        book.write("book/one.md", f"{good}\n{fault}\n")
        see(cause, "#build-notice")
        page.reload()
        see("one.md:", "#build-notice")

    # The build that was waiting has loaded the old code.
    book.write("book/one.md", good + "In $\\R$.\n")
    book.replace("code/bookbuild/markup/formulas.py", "mathbb{R}", "mathbb{Q}")
    book.replace("code/classifiers/answers.py", "1234", "43210")
    see("got 43210")
    see("mathbb{Q}")
    expect(page.locator("#build-notice")).to_have_count(0, timeout=PATIENCE)
    assert "EventSource" not in book.site("book/one.html")


def test_a_download_waits_for_the_build_and_fails_with_it(tmp_path):
    board = Board()
    notebook = tmp_path / "a.ipynb"
    notebook.write_text("old")
    handler = partial(LiveHandler, directory=tmp_path, board=board)
    with (
        Server(("127.0.0.1", 0), handler) as server,
        ThreadPoolExecutor() as p,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/a.ipynb"
        board.show_pages()
        asked = p.submit(lambda: urlopen(address).read())
        wait([asked], timeout=0.3)  # Time enough to send the old one.
        notebook.write_text("new")
        board.end("")
        assert asked.result() == b"new"

        board.begin()
        board.end("one.md:3: <bad> \N{GREEK SMALL LETTER THETA}")
        with pytest.raises(HTTPError, match="503") as refused:
            urlopen(address)
        assert "one.md:3: &lt;bad&gt; θ" in refused.value.read().decode()
        server.shutdown()
