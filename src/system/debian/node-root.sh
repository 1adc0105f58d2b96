#!/bin/bash
# node-root.sh ARCH: prints the path of a folder that holds Debian 13's Node and its headers, for that architecture.
# They are fetched once, and kept in $LIFEWALL_CACHE (~/.cache/lifewall). Nothing is installed, so it needs no root.
set -euo pipefail
arch=$1
root=${LIFEWALL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lifewall}/trixie-$arch

if [ ! -d "$root" ]; then
  echo "Fetching Debian 13's Node for $arch into $root" >&2
  mkdir -p "$(dirname "$root")"
  work=$(mktemp -d "$root.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  # Extracting runs none of the packages' scripts, which is the danger that the skipped check is about.
  mmdebstrap --variant=extract --mode=chrootless --skip=check/chrootless --architectures="$arch" \
    --include=nodejs,libnode-dev trixie "$work/root" &>"$work/log" || { tail "$work/log" >&2 && exit 1; }
  # Programs name their loader by this path.
  ln -s usr/lib "$work/root/lib"
  # Another build may have fetched it meanwhile.
  mv -T "$work/root" "$root" 2>/dev/null || [ -d "$root" ]
fi
readlink -f "$root"
