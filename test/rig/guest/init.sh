#!/bin/busybox sh
# The guest's first process: mounts the disk and the shared folder, then hands over to systemd.
/bin/busybox mount -t devtmpfs dev /dev
for module in /modules/*; do /bin/busybox insmod "$module"; done
/bin/busybox mount -t ext4 /dev/vda /new
/bin/busybox mount -t 9p -o trans=virtio,msize=512000 share /new/mnt
exec /bin/busybox switch_root /new /lib/systemd/systemd
