PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Tools that do not follow an editable install find the package through this link.
LINKED := $(VENV)/typing
KERNEL := $(wildcard server/kernel/*.[ch] server/kernel/*/*.[ch])

.PHONY: play test test-arm test-windows lint bench fuzz dictionary dice leaves puzzles picture clean

play: $(VENV)/with-game
	@$(BIN)/boggle

# Many tests wait on a clock or a process, so four at once are quicker even on two cores.
test: $(VENV)/with-test
	$(BIN)/pytest --numprocesses 4

test-arm: $(VENV)/with-test
	bash scripts/test_arm.sh

test-windows: $(VENV)/with-game
	bash scripts/test_windows.sh --numprocesses 2 --dist worksteal

lint: $(VENV)/with-lint $(VENV)/with-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p $(LINKED) && ln -sfn "$(CURDIR)" $(LINKED)/netboggle
	MYPYPATH=$(LINKED) $(BIN)/mypy --strict $(addprefix -p netboggle.,protocol server client cli)
	MYPYPATH=$(LINKED) $(BIN)/mypy --strict --platform win32 --cache-dir $(LINKED)/win32 \
		$(addprefix -p netboggle.,protocol server client cli)
	PYTHONPATH=$(LINKED) $(BIN)/lint-imports --no-cache

bench: $(VENV)/with-bench
	$(BIN)/python benchmarks/python_backends.py
	$(BIN)/python benchmarks/scorer.py $(PEER)
	$(BIN)/python benchmarks/scorer_and_release.py
	$(BIN)/python benchmarks/tracer.py
	$(BIN)/python benchmarks/made_to_order.py
	$(BIN)/python benchmarks/lessons.py
	$(BIN)/python benchmarks/levels.py
	$(BIN)/python benchmarks/startup.py
	$(BIN)/python benchmarks/scrabble_engine.py
	$(BIN)/python benchmarks/champion.py
	$(BIN)/python benchmarks/blocks_solver.py
	$(BIN)/python benchmarks/history.py
	$(BIN)/python benchmarks/practice.py
	$(BIN)/python benchmarks/load.py
	$(BIN)/python benchmarks/stalls.py
	$(BIN)/python benchmarks/ssh.py
	$(BIN)/python benchmarks/idle.py

fuzz: $(VENV)/with-fuzz
	for target in frames messages replies boards word_lists languages codes keys records layouts saves trays drawings; do \
		PYTHONPATH=tests $(BIN)/python scripts/fuzz.py $$target || exit; done

dictionary: $(VENV)/with-game
	$(BIN)/python scripts/build_dictionary.py
	$(BIN)/python scripts/build_definitions.py

dice: $(VENV)/with-languages
	$(BIN)/python scripts/make_dice.py de es fr it nl pt ru

leaves: $(VENV)/with-learn
	$(BIN)/python scripts/learn_leaves.py
	$(BIN)/python scripts/learn_corrections.py

puzzles: $(VENV)/with-game
	$(BIN)/python scripts/make_puzzles.py

picture: $(VENV)/with-test
	PYTHONPATH=tests $(BIN)/python scripts/capture_picture.py

clean:
	rm -rf $(VENV) build dist *.egg-info server/kernel/*.so server/kernel/*.pyd

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"netboggle needs Python 3.11 or later; name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-game: pyproject.toml $(KERNEL) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/with-%: pyproject.toml $(KERNEL) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
