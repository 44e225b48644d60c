#!/usr/bin/env bash
# Installs what generates, builds and checks the two clients and the API, and prints the folder of its programs.
set -euo pipefail
cd "$(dirname "$0")/.."
env="${STOA_PYTHON_ENVS:-$PWD/.cache/python}/clients"
{
  [ -x "$env/bin/python" ] || micromamba create -q -y -p "$env" --override-channels -c conda-forge python=3.11 pip
  "$env/bin/python" -m pip install -q -r clients/agora-python/requirements-dev.txt -r .ci/conformance/requirements.txt
  for folder in clients/typescript .ci/conformance; do
    [ "$folder/node_modules/.package-lock.json" -nt "$folder/package-lock.json" ] ||
      npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error
  done
} >&2
echo "$env/bin"
