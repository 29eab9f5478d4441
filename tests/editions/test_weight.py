"""What a reader has to download."""

import pytest

from benchmarks.weight import first_visit, kilobytes
from editions.contents import CHAPTERS, article


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_first_visit_is_at_most_400_kilobytes(page, build, name):
    files = first_visit(page, build / "html" / f"{name}.html")
    assert {file.suffix for file in files} >= {".html", ".css", ".woff2"}
    assert all(file.is_relative_to(build) for file in files)
    assert kilobytes(files) <= 400


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapters_figures_are_at_most_300_kilobytes(build, name):
    folder = (build / "html" / name).parent
    images = article(build, name).select("img")
    assert kilobytes({folder / image["src"] for image in images}) <= 300


def test_figures_load_lazily_and_do_not_shift_the_text(page, site):
    page.goto(f"{site}book/first-classifiers/perceptron.html")
    page.wait_for_load_state("networkidle")
    images = page.locator("article figure img")
    assert images.last.evaluate("image => image.naturalWidth") == 0
    before = page.locator("article").bounding_box()["height"]
    images.evaluate_all("""images => Promise.all(images.map(image => {
        image.loading = "eager";
        return image.decode();
    }))""")
    after = page.locator("article").bounding_box()["height"]
    # Sizes are declared in whole pixels.
    assert after == pytest.approx(before, abs=images.count())
