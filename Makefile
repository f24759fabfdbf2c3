# Each target does its own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo serve test test-browser lint bench translations

demo serve: translations
	$(BIN)/ratings-office $@ $(ARGS)

test: .venv/for-development
	$(BIN)/pytest -m "not browser and not services" --numprocesses auto $(ARGS)

test-browser: .venv/for-development
	$(BIN)/pytest -m browser $(ARGS)

lint: .venv/for-development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/for-development translations
	$(BIN)/python -m benchmarks $(ARGS)

translations: .venv/for-running
	@$(BIN)/python -c "from common.catalogues import compile_catalogues; compile_catalogues()"

.venv/for-running: pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or later is needed: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable . babel
	@touch $@

.venv/for-development: .venv/for-running
	$(INSTALL) --editable ".[dev]"
	@touch $@
