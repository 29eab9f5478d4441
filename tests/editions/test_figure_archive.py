"""The archive of figures holds what the site numbers, and nothing else."""

import io
import re
import zipfile

import pytest
from PIL import Image

from editions.contents import PAGES, article


@pytest.fixture(scope="module")
def files(build):
    path = build / "html/drawing-the-line-figures.zip"
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        return {n.rpartition("/")[2]: archive.read(n) for n in names}


def test_each_figure_is_there_under_its_number(build, files):
    names = {"README.txt"}
    for page in PAGES:
        for figure in article(build, page).select("figure:has(figcaption)"):
            number = figure.select_one(".caption-number").text.split()[1]
            chapter, count = f"0.{number}".split(".")[-2:]
            label = figure["id"].removeprefix("fig-")
            name = f"{chapter:0>2}-{count:0>2}-{label}"
            names |= {f"{name}.svg", f"{name}.png"}
            shown = (build / "html" / page).parent / figure.img["src"]
            assert files[f"{name}.svg"] == shown.read_bytes()
    assert set(files) == names
    assert len(names) > 300


def test_a_png_is_large_and_not_blank(files):
    for name in files:
        if name.endswith(".png"):
            picture = Image.open(io.BytesIO(files[name]))
            svg = files[name.replace(".png", ".svg")].decode()
            inches = float(re.search(r'width="([\d.]+)pt"', svg)[1]) / 72
            assert picture.width / inches == pytest.approx(300, abs=1)
            darkest, lightest = picture.convert("L").getextrema()
            assert darkest < 100 and lightest == 255, name


def test_the_note_credits_the_data(files):
    note = " ".join(files["README.txt"].decode().split())
    for words in ["Gorman", "Alpaydin", "MNIST (CC-BY-SA-3.0)", "Greydanus"]:
        assert words in note
