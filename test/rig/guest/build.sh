#!/bin/bash
# build.sh FOLDER: builds a Debian 13 guest with systemd, Node, simulated GPIO and no compiler,
# as FOLDER/{vmlinuz,initrd,root.img}.
# Run it as root on Debian 12 x86-64, after apt-get update. It installs nothing on the host.
set -euo pipefail
. "$(dirname "$(readlink -f "$0")")/common.sh"
folder=$(readlink -m "${1:?Name a folder for the guest.}")
kernel_series=6.12

# Kernel package names change with each Debian update, so follow the meta-package.
version=$(apt-cache depends "linux-headers-$kernel_series-amd64" |
  sed -n 's/.*Depends: linux-headers-\(.*-amd64\)/\1/p')
: "${version:?apt does not know linux-headers-$kernel_series-amd64. Run apt-get update on Debian 12.}"
release=${version%-amd64}

fetch_packages() {
  apt-get download -qq -o APT::Sandbox::User=root "linux-image-$version-unsigned" \
    "linux-headers-$release"-{amd64,common} "linux-kbuild-$release" "linux-source-$kernel_series" \
    busybox-static gpiod libgpiod2
  for package in linux-{image,headers,kbuild}*.deb busybox*.deb; do dpkg -x "$package" kernel; done
}

# Debian ships neither gpio-sim nor the irq_sim that it needs.
build_gpio_sim() {
  mkdir sim
  dpkg --fsys-tarfile linux-source-*.deb | tar -xO "./usr/src/linux-source-$kernel_series.tar.xz" |
    tar -xJ -C sim --transform 's,.*/,,' --wildcards '*/drivers/gpio/gpio-sim.c' '*/kernel/irq/irq_sim.c'
  # irq_sim is meant to be built in: as a module it cannot reach irq_to_desc, and needs a licence tag.
  sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' sim/irq_sim.c
  printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\nMODULE_DESCRIPTION("irq_sim");\n' >>sim/irq_sim.c
  echo 'obj-m := irq_sim.o gpio-sim.o' >sim/Kbuild
  local headers=$PWD/kernel/usr/src/linux-headers-$release
  echo "include $headers-common/Makefile" >"$headers-amd64/Makefile"
  make -s -C "$headers-amd64" M="$PWD/sim" CONFIG_DEBUG_INFO_BTF_MODULES= modules
  cp sim/*.ko "kernel/lib/modules/$version/"
  depmod -b kernel "$version"
}

build_root() {
  quietly mmdebstrap --variant=apt --include=systemd,udev,dbus,kmod,gpiod,passwd,nodejs trixie root
  # The guest has libgpiod 2. The host's release has version 1, whose tools wait in /opt/gpiod1.
  dpkg -x gpiod_*.deb root/opt/gpiod1
  dpkg -x libgpiod2_*.deb root
}

enter_work_folder
fetch_packages
build_gpio_sim
build_initrd kernel/bin/busybox crc32c_generic virtio_blk ext4 9pnet_virtio 9p configfs gpio-sim
build_root
build_disk 1500M
# root.img goes last, so a folder that holds it is complete.
mv vmlinuz initrd root.img "$folder/"
