#!/bin/sh
# Lints and type checks the Python, then runs its suite on the oldest version the kit supports.
set -eu
cd "$(dirname "$0")/.."
envs="${STOA_PYTHON_ENVS:-$PWD/.cache/python}"

# Current mypy cannot target 3.7; a release that runs on it knows what its library lacks.
[ -x "$envs/3.7/bin/mypy" ] ||
  micromamba create -q -y -p "$envs/3.7" --override-channels -c conda-forge python=3.7 mypy
[ -x "$envs/ruff/bin/ruff" ] ||
  micromamba create -q -y -p "$envs/ruff" --override-channels -c conda-forge ruff=0.16.9
[ -x "$envs/peers/bin/pip" ] ||
  micromamba create -q -y -p "$envs/peers" --override-channels -c conda-forge python=3.12 pip
"$envs/peers/bin/pip" install -q -r test/peers/requirements.txt

"$envs/ruff/bin/ruff" check .
"$envs/ruff/bin/ruff" format --check .
"$envs/3.7/bin/mypy"
"$envs/3.7/bin/python" -m unittest discover -s clients/qa
