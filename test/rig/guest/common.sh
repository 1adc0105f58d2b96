# What the scripts of the x86 guest and of the emulated Pi share.
common=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")

# With norandmaps, programs load at the same addresses each time, so QEMU translates their code only once.
kernel_options=(loglevel=1 panic=-1 mitigations=off norandmaps cryptomgr.notests TERM=dumb
  systemd.show_status=0 systemd.unit=multi-user.target systemd.wants=job.service
  systemd.mask=getty.target systemd.default_timeout_start_sec=600)

# A build works in $folder, from the kernel package $version that it unpacks into kernel/, and a system in root/.
enter_work_folder() {
  mkdir -p "$folder"
  work=$(mktemp -d "$folder/work.XXXXXX")
  trap 'rm -rf --one-file-system "$work"' EXIT
  cd "$work"
}

# quietly COMMAND...: shows the end of its output only if it fails.
quietly() { "$@" &>log || { tail log >&2 && return 1; }; }

# modules_for NAME...: their files, each after those that it depends on.
modules_for() {
  modprobe -d kernel -S "$version" --show-depends -a "$@" | awk '/^insmod/ && !/intel/ && !seen[$2]++ { print $2 }'
}

# build_initrd BUSYBOX MODULE...
build_initrd() {
  mkdir -p early/{bin,modules,dev,new}
  cp "$1" early/bin/
  install "$common/init.sh" early/init
  # Numbered, so that init loads them in order.
  local module number=10
  for module in $(modules_for "${@:2}"); do
    xz -dcf "$module" >"early/modules/$number.ko"
    number=$((number + 1))
  done
  (cd early && find . | cpio -o -H newc --quiet) >initrd
  cp kernel/boot/vmlinuz-* vmlinuz
}

# build_disk SIZE
build_disk() {
  local unit
  cp "$common/job.service" root/etc/systemd/system/
  echo guest >root/etc/hostname
  # First-boot chores that are slow under emulation.
  for unit in ldconfig systemd-{hwdb-update,journal-catalog-update,sysusers,firstboot,udev-trigger,binfmt}; do
    ln -sf /dev/null "root/etc/systemd/system/$unit.service"
  done
  mke2fs -q -t ext4 -d root root.img "$1" >/dev/null
}

# set_job SHARE SCRIPT: job.service runs it at the next boot.
set_job() {
  rm -f "$1/status"
  echo "exec bash /mnt/$2" >"$1/job.sh"
}

# exit_as_job SHARE SCRIPT
exit_as_job() {
  [ ! -f "$1/status" ] || exit "$(<"$1/status")"
  echo "The guest stopped before $2 had finished." >&2
  exit 1
}
