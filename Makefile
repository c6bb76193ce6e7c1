# Needs only Python 3.11+ and make. uv installs the locked versions into .venv; it gets an
# environment of its own, so that nothing is installed outside this folder.
PYTHON ?= python3
UV_HOME := .venv-uv
UV := $(UV_HOME)/bin/uv
RUN := $(UV) run --frozen --python $(PYTHON)

.PHONY: run test check wheel messages bench

run: $(UV)
	$(RUN) --no-dev roccalc serve

test: $(UV)
	$(RUN) pytest --numprocesses=auto

check: $(UV)
	$(UV) lock --check
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

wheel: $(UV)
	UV=$(abspath $(UV)) PYTHON=$(PYTHON) bash .ci/try-wheel

messages: $(UV)
	$(RUN) python translations/update.py

bench: $(UV)
	$(RUN) --group bench python -m benchmarks $(ONLY)

$(UV):
	$(PYTHON) -m venv $(UV_HOME)
	$(UV_HOME)/bin/python -m pip install --quiet "uv>=0.14,<0.15"
