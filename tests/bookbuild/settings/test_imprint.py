import subprocess

import classifiers
from tiny_book import PDF, Book


def test_the_owners_words_reach_the_footer_and_the_imprint_page(tmp_path):
    book = Book(tmp_path)
    named = {
        "author": "Zoë <b> & Co",
        "copyright": "2027 100% ours",
        "license": "CC BY 4.0",
    }
    for key in named:
        book.set(key, "")
    book.build()
    assert "Version" not in book.text("two")

    for key, text in named.items():
        book.set(key, text)
    book.build(*PDF)
    book.build()
    version = classifiers.__version__
    lines = ["© 2027 100% ours", "License: CC BY 4.0", f"Version {version}"]
    footer = " · ".join(["By Zoë &lt;b&gt; &amp; Co", *lines])
    assert footer in book.site("book/two.html")
    pdf = tmp_path / "_build/html/drawing-the-line.pdf"
    command = ["pdftotext", "-f", "2", "-l", "2", pdf, "-"]
    page = subprocess.check_output(command, encoding="utf-8")
    for line in ["By Zoë <b> & Co", *lines]:
        assert line in page
