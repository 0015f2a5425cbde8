PYTHON ?= python3
BIOME = @biomejs/biome@2.6.11
RIG_ROOT ?= /var/tmp/table-companion-rig

# The demo's venv has no test tools, so a first look is quick.
DEMO = .venv-demo
DEV = .venv

.PHONY: demo test lint trials rig

demo: $(DEMO)/installed
	$(DEMO)/bin/companion demo $(ARGS)

test: $(DEV)/installed
	$(DEV)/bin/python tests/web/chromium.py
	$(DEV)/bin/pytest -n 2 --dist worksteal $(ARGS)

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports
	npx --yes $(BIOME) ci web/static

trials: $(DEV)/installed
	$(DEV)/bin/python tests/web/chromium.py
	$(DEV)/bin/pytest -n 2 --dist worksteal -m trial -rP $(ARGS)

# Needs root and debootstrap.
rig: $(DEV)/installed
	test -f $(RIG_ROOT)/rig/check.py || PATH="$(CURDIR)/$(DEV)/bin:$$PATH" sh ../shared/virtual-camera/setup.sh $(RIG_ROOT)
	RIG_ROOT=$(RIG_ROOT) $(DEV)/bin/pytest -m rig

$(DEMO)/installed: EXTRAS =
$(DEV)/installed: EXTRAS = [dev]
%/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $*
	$*/bin/python -m pip install --quiet --disable-pip-version-check -e '.$(EXTRAS)'
	touch $@
