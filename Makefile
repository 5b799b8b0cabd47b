PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
GAME_FOLDERS := $(shell printf '%s:' plugins/*)

.PHONY: demo test lint bench

demo: .venv/installed
	$(BIN)/turnwright demo

test: .venv/installed-for-development
	$(BIN)/pytest --numprocesses auto --dist loadfile $(PYTEST_FLAGS)

lint: .venv/installed-for-development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=$(GAME_FOLDERS)kernel $(BIN)/lint-imports

bench: .venv/installed-for-development
	$(BIN)/python -m tests.benchmarks.engine

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Turnwright needs Python 3.11 to 3.14. Try: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Turnwright into .venv ..."
	$(INSTALL) .
	@touch $@

.venv/installed-for-development: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Turnwright and its test tools into .venv ..."
	$(INSTALL) '.[dev,postgres,dask]'
	@touch $@ .venv/installed
