#!/bin/bash
# build.sh FOLDER: builds an emulated Pi 3 with Debian 13's arm64 kernel, systemd and Node, as
# FOLDER/{vmlinuz,initrd,pi3.dtb,root.img}, and the QEMU that runs it, as FOLDER/tools.
# Run it as root on x86-64 Debian. It installs nothing on the host, and runs no arm64 program.
set -euo pipefail
. "$(dirname "$(readlink -f "$0")")/../guest/common.sh"
folder=$(readlink -m "${1:?Name a folder for the guest.}")

# extract FOLDER ARCH MMDEBSTRAP_OPTION...: unpacks Debian 13's packages, and runs none of their scripts.
extract() {
  quietly mmdebstrap --variant=extract --mode=chrootless --skip=check/chrootless --architectures="$2" "${@:3}" trixie "$1"
}

# Debian 12's QEMU has no SPI controller on its Pi. `tools/run PROGRAM` runs one of Debian 13's, on its own libraries.
fetch_tools() {
  extract tools amd64 --include=qemu-system-arm,device-tree-compiler
  install /dev/stdin tools/run <<'SCRIPT'
#!/bin/bash
usr=$(dirname "$0")/usr
exec "$usr"/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2 --library-path "$usr"/lib/x86_64-linux-gnu "$usr/bin/$1" "${@:2}"
SCRIPT
}

fetch_system() {
  mkdir debs
  extract root arm64 --include='?essential' --include=systemd,udev,kmod,passwd,nodejs,busybox-static \
    --extract-hook="cp \"\$1\"/var/cache/apt/archives/*.deb debs/" \
    --extract-hook='APT_CONFIG=$MMDEBSTRAP_APT_CONFIG && export APT_CONFIG && apt-get download -qq \
      "$(apt-cache depends linux-image-arm64 | sed -n "s/.*Depends: //p")"'
  dpkg -x linux-image-*.deb kernel
  version=$(ls kernel/usr/lib/modules)
  ln -s usr/lib kernel/lib
  depmod -b kernel "$version"
}

# The kernel's own tree for the Pi 3 B, changed as the firmware's dtparam=spi=on would, less what QEMU lacks.
build_device_tree() {
  local spi=/soc/spi@7e204000 gpio
  put() { tools/run fdtput pi3.dtb "$@"; }
  cp kernel/usr/lib/*/broadcom/bcm2837-rpi-3-b.dtb pi3.dtb
  gpio=$(tools/run fdtget pi3.dtb /soc/gpio@7e200000 phandle)
  put -t s /aliases spi0 $spi
  put -t s $spi status okay
  put -t u $spi cs-gpios "$gpio" 8 1
  # Mainline's spidev binds only to the chips that it lists.
  put -p -t s $spi/leds@0 compatible rohm,dh2228fv
  put -t u $spi/leds@0 reg 0
  put -t u $spi/leds@0 spi-max-frequency 125000000
  # With DMA, a transfer would never end.
  put -d $spi dmas dma-names
  put -r /soc/serial@7e201000/bluetooth
  put -t s /soc/usb@7e980000 status disabled
}

# What the packages' scripts would have done, as far as booting and `dpkg --install` need it.
configure_root() {
  local package module
  for package in debs/*.deb; do
    dpkg-deb --field "$package" && printf 'Status: install ok installed\n\n'
  done >root/var/lib/dpkg/status
  cp root/usr/share/base-passwd/passwd.master root/etc/passwd
  cp root/usr/share/base-passwd/group.master root/etc/group
  mkdir root/{mnt,opt}
  cp root/usr/share/libc-bin/nsswitch.conf root/etc/
  rm root/etc/pam.d/*
  printf '%s\n' 'auth sufficient pam_rootok.so' 'session required pam_permit.so' >root/etc/pam.d/runuser
  ln -sf mawk root/usr/bin/awk
  : >root/etc/machine-id
  for module in $(modules_for spi-bcm2835 overlay); do
    install -D "$module" "root/usr/lib/${module#*kernel/lib/}"
  done
  cp kernel/lib/modules/"$version"/modules.{order,builtin*} "root/usr/lib/modules/$version/"
  depmod -b root "$version"
}

enter_work_folder
fetch_tools
fetch_system
build_device_tree
# bcm2835 drives the card, and the watchdog is how a Pi reboots.
build_initrd root/usr/bin/busybox crc32c_generic ext4 bcm2835 bcm2835_wdt
configure_root
# An SD card's size is a power of two.
build_disk 1G
rm -rf "$folder/tools"
# root.img goes last, so a folder that holds it is complete.
mv tools pi3.dtb vmlinuz initrd root.img "$folder/"
