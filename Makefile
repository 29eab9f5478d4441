# Short names for the commands in docs/building.md.
PYTHON ?= python3
BIN = .venv/bin
PIP = $(BIN)/python -m pip
BOOK = $(BIN)/jupyter-book build .
READY = .venv/installed

.NOTPARALLEL:
.PHONY: site pdf publish serve notebooks lab test test-book lint bench clean constraints

site: $(READY)
	$(BOOK)

pdf: $(READY)
	$(BOOK) --builder pdflatex

publish: pdf site

serve: site
	$(BIN)/python -m bookbuild.serve $(PORT)

notebooks: $(READY)
	$(BOOK) --builder custom --custom-builder notebooks
	$(BIN)/python -m bookbuild.lab

lab: notebooks
	PATH="$$PWD/$(BIN):$$PATH" jupyter lab notebooks

test: $(READY)
	$(BIN)/pytest --ignore tests/bookbuild --ignore tests/editions

test-book: publish
	$(BIN)/pytest tests/bookbuild tests/editions

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check code tests
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m benchmarks

clean:
	rm -rf _build

# Move to the newest versions that requirements.txt allows (docs/upgrading.md).
constraints: $(READY)
	$(PIP) install --upgrade --upgrade-strategy eager -r requirements.txt
	$(PIP) freeze --all --exclude-editable --exclude pip > .venv/frozen
	{ echo "# The versions that were tested. Written by: make constraints"; \
	sed 's/+cpu$$//' .venv/frozen; } > constraints.txt

$(READY): requirements.txt constraints.txt pyproject.toml
	@$(PYTHON) -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	|| { echo "Python 3.11 or newer is needed: get it from https://www.python.org (Debian: apt install python3-venv), or name yours, as in make PYTHON=python3.12"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) install -r requirements.txt -c constraints.txt
	touch $@
