"""Run the benchmarks, and rewrite their tables in docs/speed.md."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import classifiers.tensorflow  # noqa: F401  (keeps TensorFlow quiet)
from benchmarks.table import replace_table, run

PAGE = Path(__file__).parents[2] / "docs" / "speed.md"
#: Each section's module, and the heading that its table stands under.
SECTIONS = {
    "reading": "Reading the site",
    "building": "Writing a chapter",
    "marking": "Marking a class",
    "own_data": "Fitting your own table",
    "training": "Training a network",
    "more_classifiers": "Trees, kernels and convolutions",
}


def main() -> None:
    """Measure the named sections, or all of them."""
    parser = argparse.ArgumentParser("python -m benchmarks", None, __doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS)
    sections = parser.parse_args().only or SECTIONS
    # Some machines force an old, slow kernel on NumPy's matrix products.
    for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(variable, None)
    for section in sections:
        # A new process, so that no section inherits another's libraries.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            table = pool.submit(run, section).result()
        page = replace_table(PAGE.read_text("utf-8"), SECTIONS[section], table)
        PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
