#!/bin/bash
# boot.sh GUEST DISK SHARE SCRIPT: as ../guest/boot.sh, for the emulated Pi.
# It can share no folder, so SHARE is copied to /mnt on its card, and the results are copied back.
set -euo pipefail
. "$(dirname "$0")/../guest/common.sh"
guest=$1 disk=$2 share=$3 script=$4
limit_seconds=1800

set_job "$share" "$script"
(cd "$share" && for file in *; do echo "write $file /mnt/$file"; done | debugfs -w -f - "$disk") &>/dev/null
# With -icount the guest's clock follows its own instructions, so a busy host cannot make a transfer time out.
timeout --foreground "$limit_seconds" "$guest/tools/run" qemu-system-aarch64 -M raspi3b \
  -icount shift=1,sleep=off -nodefaults -nic none -display none -serial stdio -no-reboot \
  -kernel "$guest/vmlinuz" -initrd "$guest/initrd" -dtb "$guest/pi3.dtb" \
  -append "console=ttyAMA0 disk=/dev/mmcblk0 spidev.bufsiz=65536 ${kernel_options[*]}" \
  -drive "file=$disk,format=raw,if=sd,cache=unsafe" </dev/null | sed -u 's/\r$//'
debugfs -R "rdump /mnt/results /mnt/status $share" "$disk" &>/dev/null
exit_as_job "$share" "$script"
