#!/bin/busybox sh
# The guest's first process: mounts the disk and any shared folder, then hands over to systemd.
# The kernel's command line sets $disk and $share.
/bin/busybox mount -t devtmpfs dev /dev
for module in /modules/*; do /bin/busybox insmod "$module"; done
until [ -b "$disk" ]; do /bin/busybox sleep 0.1; done
/bin/busybox mount -t ext4 "$disk" /new
[ -z "$share" ] || /bin/busybox mount -t 9p -o trans=virtio,msize=512000 "$share" /new/mnt
exec /bin/busybox switch_root /new /lib/systemd/systemd
