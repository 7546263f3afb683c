PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint verify starters schema small-cases

demo: .venv/.installed
	$(BIN)/grader demo --out demo

test: .venv/.installed-dev
	$(BIN)/pytest -n auto --dist worksteal --timeout 240

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=exercises:student_template $(BIN)/lint-imports

starters: .venv/.installed
	$(BIN)/python -m grader.handout.template

small-cases: .venv/.installed
	PYTHONPATH=exercises:student_template $(BIN)/python -m searchvault.recording

schema: .venv/.installed
	$(BIN)/python -m grader.schemas

verify: .venv/.installed
	$(BIN)/grader verify --ids 2 --mutants 0 --quiet

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed
