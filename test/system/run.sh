#!/bin/bash
# Installs the built product in a QEMU guest, and tests it under real systemd and a real kernel.
# The guest is built once, as root on Debian 12 x86-64, and kept in $LIFEWALL_CACHE (~/.cache/lifewall).
set -euo pipefail
project=$(readlink -f "$(dirname "$0")/../..")
dist=$project/dist
rig=$project/test/rig/guest
recipe=$(cat "$rig"/{build.sh,init.sh,job.service} | sha256sum | cut -c1-12)
guest=${LIFEWALL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lifewall}/guest-$recipe

die() {
  echo "$1" >&2
  exit 1
}

# need COMMAND:PACKAGE...
need() {
  local tool missing=()
  for tool in "$@"; do command -v "${tool%:*}" >/dev/null || missing+=("${tool#*:}"); done
  ((${#missing[@]} == 0)) || die "The system test needs more tools. Run: apt-get install ${missing[*]}"
}

[ "$(uname -sm)" = "Linux x86_64" ] || die "The guest runs this machine's Node, so it needs x86-64 Linux."
[ -f "$dist/cli.js" ] || die "$dist holds no build. Run: npm run build"
if [ -f "$guest/root.img" ]; then
  need qemu-system-x86_64:qemu-system-x86
else
  ((EUID == 0)) || die "The guest has not been built yet, and building it takes root."
  need qemu-system-x86_64:qemu-system-x86 debootstrap:debootstrap cpio:cpio depmod:kmod mke2fs:e2fsprogs \
    gcc-12:gcc-12 make:make xz:xz-utils
  [ -e /usr/lib/x86_64-linux-gnu/libelf.so.1 ] || die "The guest's build needs: apt-get install libelf1"
  echo "Building the guest in $guest, which takes a few minutes."
  bash "$rig/build.sh" "$guest"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
share=$work/share
mkdir -p "$share" "$work/lifewall"
cp --sparse=always "$guest/root.img" "$work/disk.img"
cp "$project"/test/system/guest/* "$rig/gpio-sim.sh" "$share/"
cp "$(node -p process.execPath)" "$share/node"

# A built clone, less the packages that only the build needs.
cd "$project"
cp -r "$dist" "$work/lifewall/dist"
addons=$(npm ls --omit=dev --all --parseable | sed -n "s,^$project/,,p")
cp -r --parents package.json config systemd docs $addons "$work/lifewall/"
tar -cf "$share/lifewall.tar" -C "$work" lifewall

: >"$share/results"
for script in first-boot.sh second-boot.sh; do
  if ! bash "$rig/boot.sh" "$guest" "$work/disk.img" "$share" "$script"; then
    echo "FAIL $script runs to its end" | tee -a "$share/results"
    break
  fi
done

failed=$(grep -c '^FAIL' "$share/results" || true)
echo "$(grep -c '^ok' "$share/results" || true) passed, $failed failed"
((failed == 0))
