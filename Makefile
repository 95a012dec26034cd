ENV ?= .conda
RUN = bash scripts/in-env.sh "$(abspath $(ENV))"
STAMP = $(ENV)/.built
CONDA := $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))) .tools/micromamba)
MICROMAMBA = https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba
PLATFORM = $(subst Darwin,osx,$(subst Linux,linux,$(shell uname -s)))-$(subst x86_64,64,$(shell uname -m))

.PHONY: demo test lint env zip wheel translations pictures bench paper

demo: zip
	$(RUN) python -m scripts.demo $(if $(IMAGE),--image "$(IMAGE)" --labels "$(LABELS)") $(OPTIONS)

# Two files at a time, on a thread each: a second thread hardly speeds a small training up.
test: lint
	OMP_NUM_THREADS=1 $(RUN) pytest --numprocesses 2 --dist loadfile

# mypy, import-linter and the plugin site's scanners read the plugin as it ships, in a folder named dcam.
# QGS105 would have the panel import the interface that QGIS hands to classFactory.
lint: zip
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	cd build/plugin && $(subst scripts/,../../scripts/,$(RUN)) mypy --config-file ../../pyproject.toml --cache-dir ../mypy -p dcam
	PYTHONPATH=build/plugin $(RUN) lint-imports --no-cache
	$(RUN) bandit --quiet --recursive build/plugin
	$(RUN) detect-secrets-hook $$(find build/plugin -type f)
	$(RUN) flake8 --select QGS1,QGS4 --extend-ignore QGS105 build/plugin/dcam/dcam_qgis

env: $(STAMP)

$(STAMP): environment.yml | $(filter .tools/%,$(CONDA))
	$(CONDA) env $(if $(wildcard $(ENV)/conda-meta),update,create --yes) --quiet --prefix "$(abspath $(ENV))" --file environment.yml
	touch $@

.tools/micromamba:
	curl --fail --location --create-dirs --output $@.part $(MICROMAMBA)-$(PLATFORM)
	chmod +x $@.part && mv $@.part $@

zip: env
	$(RUN) python -m scripts.package

wheel: env
	$(RUN) pip wheel --quiet --no-deps --wheel-dir dist .

translations: env
	$(RUN) python -m scripts.translations

pictures: zip
	$(RUN) python -m scripts.pictures

bench: zip
	$(RUN) python -m benchmarks $(OPTIONS)

paper: env
	$(RUN) python -m benchmarks.paper $(OPTIONS)
