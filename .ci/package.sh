#!/usr/bin/env bash
# Checks what is shipped, from a clean clone of HEAD: the compose file, the image's steps and commands (without a
# container), and the package as installed from its tarball and from git. Needs docker-compose and PostgreSQL.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The image's commands are run as another user, who must be able to read them.
chmod 755 "$scratch"
export npm_config_prefer_offline=true npm_config_audit=false npm_config_fund=false npm_config_loglevel=error

# Under a strict umask, which must not reach the image.
(umask 027 && git init -q "$scratch/clone" && git -C "$scratch/clone" pull -q --depth 1 "$repository" HEAD)

# In the background, since it too installs and builds everything.
install() { mkdir "$scratch/$1" && cd "$scratch/$1" && echo '{}' >package.json && npm install "$2" >/dev/null; }
(install from-git "git+file://$scratch/clone") &
from_git=$!

echo 'The build stage of the Dockerfile, on what .dockerignore lets in'
mkdir "$scratch/src"
(cd "$scratch/clone" && shopt -s nullglob && for path in $(sed -n 's/^!//p' .dockerignore); do
  [ ! -e "$path" ] || cp -R --parents "$path" "$scratch/src/"
done)
awk '/^FROM/ { stage++ } stage == 1 && sub(/^RUN /, "")' "$scratch/clone/Dockerfile" | while read -r step; do
  (cd "$scratch/src" && sh -ec "$step" </dev/null >/dev/null)
done
# Moved away from the build's node_modules, where a dependency missing from the image would still be found.
mv "$scratch/src/package" "$scratch/image"
closed=$(find "$scratch/image" ! -type l ! -perm -o=r -print -quit)
if [ -n "$closed" ]; then echo "The image's user cannot read $closed." && exit 1; fi
(install from-tarball "$scratch"/src/stoa-*.tgz)
wait "$from_git"

echo 'Compose'
cd "$scratch/clone"
if docker-compose config -q 2>/dev/null; then echo 'Compose must refuse to run without .env.' && exit 1; fi
"$scratch/image/bin/stoa.js" init >/dev/null
docker-compose config --format json >"$scratch/compose.json"

cd "$repository"
node .ci/check-shipped.mjs "$scratch"
