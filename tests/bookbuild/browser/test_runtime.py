import json
import zipfile

import pytest

from bookbuild.browser import runtime
from bookbuild.support.errors import BookError
from tiny_book import Book

PRESET = "\n:::{playground} data=xor&model=perceptron\nWhy?\n:::\n"


def test_presets_and_the_wheel_follow_the_sources(tmp_path):
    book = Book(tmp_path)
    book.append("_toc.yml", "  - chapters: [file: book/playground]\n")
    book.write(
        "book/playground.md",
        "(playground)=\n# Playground\n\n```{playground-controls}\n```\n",
    )
    book.append("book/two.md", PRESET)
    book.build()
    link = 'href="playground.html?data=xor&amp;model=perceptron"'
    assert link in book.site("book/two.html")
    assert "XOR, 2 classes" in book.text("two")
    assert "_static/python" not in book.site("book/two.html")

    def wheel():
        files = json.loads(book.site("_static/python/runtime.json"))["files"]
        (entry,) = [f for f in files if f["name"].startswith("drawing")]
        path = tmp_path / "_build/html/_static/python" / entry["name"]
        with zipfile.ZipFile(path) as archive:
            return entry["url"], archive.read("classifiers/scaling.py")

    old_url, _ = wheel()
    book.append("code/classifiers/scaling.py", "# changed\n")
    book.build()
    url, source = wheel()
    assert source.endswith(b"# changed\n")
    assert url != old_url

    book.replace("book/two.md", "data=xor", "data=moons")
    assert "not 'moons'" in book.fail()


def test_a_wheel_with_another_hash_is_never_used(tmp_path, monkeypatch, capfd):
    name = runtime.NUMPY_WHEEL
    (tmp_path / name).write_text("damaged")
    (tmp_path / "index").mkdir()
    with zipfile.ZipFile(tmp_path / "index" / name, "w") as impostor:
        info = "-".join(name.split("-")[:2]) + ".dist-info"
        version = name.split("-")[1]
        metadata = f"Metadata-Version: 2.1\nName: numpy\nVersion: {version}\n"
        impostor.writestr(f"{info}/METADATA", metadata)
        impostor.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    with pytest.raises(BookError, match="could not fetch"):
        runtime.numpy_wheel(tmp_path)
    assert "DO NOT MATCH THE HASHES" in capfd.readouterr().err
