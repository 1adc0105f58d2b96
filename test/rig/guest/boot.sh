#!/bin/bash
# boot.sh GUEST DISK SHARE SCRIPT: boots the guest that build.sh made, with no network, from the copy DISK
# of its root.img. Runs SHARE/SCRIPT there as root, with SHARE at /mnt, and exits with its status.
set -euo pipefail
. "$(dirname "$0")/common.sh"
guest=$1 disk=$2 share=$3 script=$4
limit_seconds=3000

set_job "$share" "$script"
timeout --foreground "$limit_seconds" qemu-system-x86_64 -accel tcg -m 512 -nodefaults -nic none -display none \
  -serial stdio -no-reboot -kernel "$guest/vmlinuz" -initrd "$guest/initrd" \
  -append "console=ttyS0 disk=/dev/vda share=share ${kernel_options[*]}" \
  -drive "file=$disk,format=raw,if=virtio,cache=unsafe" \
  -virtfs "local,path=$share,mount_tag=share,security_model=none" </dev/null | sed -u 's/\r$//'
exit_as_job "$share" "$script"
