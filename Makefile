# One command per chore. Each sets up what it needs in $(VENV), and nothing outside it.
#   make test PYTHON=python3.13 VENV=.venv313     tries another Python

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
PYTEST := $(BIN)/pytest --quiet --numprocesses=auto --maxprocesses=8 --dist=worksteal
FULLY_COVERED := $(addprefix tests/,base theme core analysis art hosting)

# Bytecode is compiled as it is needed, rather than at install, so it has to be kept.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo play site test test-slow test-browser test-release bench mutate docs clean

demo: $(VENV)/has-package
	$(BIN)/bedlam-rules play bedlam --level advanced --seed 7
	$(BIN)/bedlam-rules play pandemonio --level advanced --players 5 --seed 7

# The game in a browser:   make play THEME=zoo.toml ARGS="--port 8080"
play: $(VENV)/has-server
	$(BIN)/bedlam-rules serve "$(or $(THEME),bedlam)" $(ARGS)

# The game inside another app, with a login and a table of wins.
site: $(VENV)/has-site
	$(BIN)/python examples/game_site.py $(THEME)

test: $(VENV)/has-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --num-workers=auto
	$(BIN)/lint-imports --no-logo
	$(PYTEST) $(FULLY_COVERED) --cov
	$(PYTEST) $(addprefix --ignore=,$(FULLY_COVERED)) -m 'not slow and not release'

# The tests that take several seconds each: tuning, shrinking, and waiting on a real clock.
test-slow: $(VENV)/has-test
	$(PYTEST) -m slow

# Prints, exports and plays the browser game in Chromium, which must be on PATH.
test-browser: $(VENV)/has-browser
	$(BIN)/pytest --quiet tests/browser/*.py

# Before a release: every way of installing, each extra alone, and the oldest dependencies allowed.
test-release: $(VENV)/has-test
	$(PYTEST) -m release

bench: $(VENV)/has-bench
	$(BIN)/python -m benchmarks $(PARTS)

# Some mutants build an endless list, so each process is held to 2 GB.
mutate: $(VENV)/has-test $(VENV)/has-mutate
	rm -rf mutants
	ulimit -v 2000000; $(BIN)/mutmut run
	$(BIN)/python -m tests.mutation.survivors

# Rewrites what is made from the code: parts of docs/, the types that Theme.replace takes, and the
# record of the public surface. The tests fail while they are stale.
docs: $(VENV)/has-test
	$(BIN)/python -m tests.docs.generated
	$(BIN)/python -m tests.release.surface

clean:
	rm -rf $(VENV) mutants dist .coverage .hypothesis .*_cache

$(VENV)/has-package: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"this needs Python 3.11 or later: add PYTHON=python3.11 to the make command")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	@touch $@

$(VENV)/has-server: $(VENV)/has-package
	$(INSTALL) --editable '.[serve]'
	@touch $@

# Dependency groups need pip 25.1.
$(addprefix $(VENV)/has-,site test browser bench mutate): $(VENV)/has-%: $(VENV)/has-package
	$(INSTALL) 'pip>=25.1'
	$(INSTALL) --editable '.[all]' --group $*
	@touch $@
