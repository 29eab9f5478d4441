# Short names for the commands in docs/building.md.
PYTHON ?= python3
BIN = .venv/bin
BOOK = $(BIN)/jupyter-book build .
READY = .venv/installed
NEWEST = _build/newest
NOTEBOOKS = --builder custom --custom-builder notebooks
PACKAGE_TESTS = --ignore tests/bookbuild --ignore tests/editions
# Each process of the tests loads both frameworks, so four are enough.
SIDE_BY_SIDE = --numprocesses logical --maxprocesses 4 --dist loadfile

.NOTPARALLEL:
.PHONY: site pdf publish serve notebooks lab test test-book lint bench clean constraints newest

site: $(READY)
	$(BOOK)

pdf: $(READY)
	$(BOOK) --builder pdflatex

publish: pdf site

serve: $(READY)
	$(BIN)/python -m bookbuild.serve $(PORT)

notebooks: $(READY)
	$(BOOK) $(NOTEBOOKS)
	$(BIN)/python -m bookbuild.lab

lab: notebooks
	PATH="$$PWD/$(BIN):$$PATH" jupyter lab notebooks

test: $(READY)
	$(BIN)/pytest $(SIDE_BY_SIDE) $(PACKAGE_TESTS)

test-book: publish
	$(BIN)/pytest $(SIDE_BY_SIDE) tests/bookbuild tests/editions

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check code tests
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m benchmarks

clean:
	rm -rf _build

# Every chapter and the package's tests, with the newest libraries that resolve,
# in an environment of their own: make newest PYTHON=python3.14
newest:
	$(PYTHON) -m venv $(NEWEST)
	$(NEWEST)/bin/python -m pip install --upgrade --upgrade-strategy eager -r requirements.txt
	$(NEWEST)/bin/jupyter-book build . --path-output $(NEWEST) $(NOTEBOOKS)
	$(NEWEST)/bin/pytest $(PACKAGE_TESTS)

# Move to the newest versions that requirements.txt allows (docs/upgrading.md).
# h5py is left to TensorFlow, whose wheels each ask for a different version.
constraints: $(READY)
	$(BIN)/uv pip compile requirements.txt --output-file constraints.txt --quiet \
	--upgrade --universal --python-version 3.11 --no-annotate \
	--no-emit-package drawing-the-line --no-emit-package h5py \
	--custom-compile-command "make constraints"

$(READY): requirements.txt constraints.txt pyproject.toml
	@$(PYTHON) -c 'import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	|| { echo "Python 3.11 to 3.14 is needed: get it from https://www.python.org (Debian: apt install python3-venv), or name yours, as in make PYTHON=python3.12"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt -c constraints.txt
	touch $@
