# Every target sets up what it needs in $(VENV). PYTHON may be any of 3.11 to 3.13.
PYTHON ?= python3
VENV ?= .venv
# Unless told otherwise, the PDF holds back what the last `make book` did.
ifeq ($(MAKECMDGOALS),pdf)
-include _build/edition.mk
endif
SOLUTIONS ?= $(LCLIB_SOLUTIONS)
WITHHOLD ?= $(LCLIB_WITHHOLD)
BIN := $(VENV)/bin

SCRIPTS = $(shell find book lclib lcteach -name "*.js" ! -name "*.bundle.js")
# Some images set this, and then every kernel and every sandbox compiles lclib afresh.
unexport PYTHONDONTWRITEBYTECODE
# The workers fill the cores, so each computes on one thread.
PYTEST = OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --dist worksteal

.PHONY: book pdf lab quick test notebooks test-env lint bench reproduce clean

book: export LCLIB_SOLUTIONS := $(SOLUTIONS)
book: export LCLIB_WITHHOLD := $(strip $(WITHHOLD))
book: $(VENV)/book.done
	@mkdir -p _build
	@printf 'LCLIB_SOLUTIONS ?= %s\nLCLIB_WITHHOLD ?= %s\n' "$$LCLIB_SOLUTIONS" "$$LCLIB_WITHHOLD" >_build/edition.mk
	$(BIN)/jupyter-book build --warningiserror .

pdf: book $(VENV)/pdf.done
	$(BIN)/python -m book.pdf

lab: $(VENV)/book.done
	$(BIN)/jupyter lab chapters/index.ipynb

quick: lint
	$(PYTEST) -q -m "not slow" tests

# The build keeps one core busy, so whatever needs no built book takes the other.
test: node_modules/axe-core $(VENV)/colab
	OPENBLAS_NUM_THREADS=1 $(MAKE) -j2 book notebooks quick
	$(PYTEST) -m slow tests

notebooks: $(VENV)/test.done
	$(BIN)/pytest -q --nbval-lax --nbval-current-env chapters

lint: $(VENV)/test.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/deno lint --quiet --no-config --rules-exclude=no-window $(SCRIPTS)

test-env: $(VENV)/test.done

bench: $(VENV)/test.done
	$(BIN)/python -m benchmarks $(ONLY)

reproduce: $(VENV)/book.done
	$(BIN)/python -m benchmarks.reproduce

clean:
	rm -rf _build build dist

$(VENV)/book.done: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

$(VENV)/pdf.done: $(VENV)/book.done
	$(BIN)/python -m pip install --quiet -r requirements.txt -e ".[pdf]"
	touch $@

$(VENV)/test.done: $(VENV)/book.done
	$(BIN)/python -m pip install --quiet -r requirements.txt -e ".[teach,test]"
	touch $@

# Colab's version of ipywidgets, which is the oldest that lclib allows.
$(VENV)/colab: $(VENV)/test.done
	$(BIN)/python -m pip install --quiet --upgrade --no-deps --target $@ ipywidgets==7.7.1 ipython_genutils==0.2.0
	touch $@

# Without npm the accessibility tests skip, and say why.
node_modules/axe-core: package.json
	if command -v npm >/dev/null; then npm install --no-package-lock --no-audit --no-fund && touch $@; fi
