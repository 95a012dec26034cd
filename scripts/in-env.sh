#!/usr/bin/env bash
# in-env.sh PREFIX COMMAND...: run a command in a conda environment, whichever manager built it.
export CONDA_PREFIX=$1 PATH="$1/bin:$PATH" QT_QPA_PLATFORM=${QT_QPA_PLATFORM:-offscreen}
shift
for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do
    source "$script" >/dev/null
done
exec "$@"
