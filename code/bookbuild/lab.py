"""Copy the built notebooks to ``notebooks/``, keeping the reader's edits.

Run from the top of the project: ``python -m bookbuild.lab``.
"""

from pathlib import Path

from bookbuild.support.files import source_files, write_atomically


def deliver(built: Path, folder: Path) -> list[str]:
    """Update `folder` from `built`. Name the files whose edits were kept
    although the book has a newer version."""
    if not source_files(built):  # or every notebook would count as withdrawn
        raise SystemExit(
            f"There are no notebooks in {built}. Build them first: "
            "jupyter-book build . --builder custom --custom-builder notebooks"
        )
    # Each file as it was handed over. One that differs has been edited.
    originals = folder / ".originals"
    names = {p.name for p in source_files(built) + source_files(originals)}
    kept = []
    for name in sorted(names):
        new, old, own = (_read(f / name) for f in (built, originals, folder))
        if own not in (None, old, new):
            if new not in (None, old):
                kept.append(name)
            continue
        for path in folder / name, originals / name:
            if new is None:
                path.unlink(missing_ok=True)
            else:
                write_atomically(path, new)
    return kept


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


if __name__ == "__main__":
    for name in deliver(Path("_build/notebooks"), Path("notebooks")):
        print(
            f"Kept your notebooks/{name}. "
            f"The book's newer one is _build/notebooks/{name}."
        )
