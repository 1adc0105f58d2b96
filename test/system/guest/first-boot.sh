# An owner installs from a private clone with a private Node, deletes both, and uses the wall.
. /mnt/wall.sh
install=(/home/pi/.nvm/bin/node /home/pi/lifewall/dist/cli.js install)

make_clone() {
  useradd --create-home pi
  mkdir -p /home/pi/.nvm/bin
  cp /mnt/node /home/pi/.nvm/bin/
  tar -xf /mnt/lifewall.tar -C /home/pi
  chown -R pi: /home/pi
  chmod -R go= /home/pi
}

as_pi() { runuser -u pi -- "$@"; }
dry_run_changes_nothing() {
  says 0 'core_freq_min=500' as_pi "${install[@]}" --dry-run --boot-config &&
    absent /opt/lifewall /etc/lifewall /boot/firmware/*.bak && ! id lifewall
}
installs() { (umask 077 && "${install[@]}") | tee /tmp/install.log && runs_as lifewall; }
printed_what_is_needed() {
  says 0 "http://.*PIN is $(lifewall pin).*dtparam=spi=on.*spidev.bufsiz=65536" cat /tmp/install.log
}
belongs_to_root() { [ -z "$(find /opt/lifewall/ ! -type l \( ! -user root -o -perm /022 \))" ]; }
doctor_misses_the_gpio_group() {
  chgrp root /sys/class/gpio/export && says 1 'gpio group cannot write.*sudo lifewall install' as_pi lifewall doctor
}
is_well_confined() {
  systemd-analyze security --threshold=30 lifewall.service >/tmp/security.log &&
    grep -o 'exposure level.*' /tmp/security.log >/tmp/score
}
edits_boot_files() {
  lifewall install --boot-config && grep -x core_freq_min=500 /boot/firmware/config.txt &&
    grep -x 'console=tty1 rootwait spidev.bufsiz=65536' /boot/firmware/cmdline.txt &&
    [ "$(cat /boot/firmware/config.txt.lifewall-1.bak)" = dtparam=audio=on ]
}
installs_again() {
  local pid=$(unit MainPID) pin=$(lifewall pin) release=$(readlink -f /opt/lifewall)
  cp $config /tmp/config.toml
  lifewall install && has_replaced "$pid" && cmp $config /tmp/config.toml && absent "$release" &&
    [ "$(lifewall pin)" = "$pin" ]
}
# The daemon is held still, so that the pin goes between an edge and the reading of it.
survives_losing_a_pin() {
  local pid=$(unit MainPID)
  kill -STOP "$pid" && tap $step && echo $((base + step)) >/sys/class/gpio/unexport
  kill -CONT "$pid"
  eventually logged "GPIO$step can no longer be read" "_PID=$pid" && buttons_work && [ "$(unit MainPID)" = "$pid" ]
}
is_fed_while_paused() { post pause && outlives_the_watchdog && is state paused true; }
is_fed_while_dark() {
  local hours="start = \"$(date -d '-1 hour' +%H:%M)\", end = \"$(date -d '+2 hours' +%H:%M)\""
  restart_with none "night = { mode = \"off\", $hours }" && outlives_the_watchdog && is state light '"dark"'
}
# It is found by name, since systemd-notify also comes and goes among the service's processes.
runs_gpiomon() {
  local pid
  for pid in $(</sys/fs/cgroup/system.slice/lifewall.service/cgroup.procs); do
    grep -qx gpiomon "/proc/$pid/comm" && "/proc/$pid/exe" --version | grep " v$1\." && return
  done
  return 1
}

bad_config_stops_it() {
  ! restart_with none 'speling = 1' && eventually systemctl is-failed lifewall && [ "$(unit ExecMainStatus)" = 2 ] &&
    eventually logged speling -u lifewall
}
# installs_for DISPLAY_DRIVER USER
installs_for() {
  write_config onoff "display = { driver = \"$1\" }"
  lifewall install && runs_as "$2" && [ "$(owner_of /var/lib/lifewall/pin.json)" = "$2" ] && unit_verifies
}

pose_as_a_pi
make_clone
attach_buttons
must "the header's chip is not numbered from 512" test "$base" -gt 512
check "install without root gives the whole sudo command" says 2 "sudo ${install[*]}" as_pi "${install[@]}"
check "a dry run changes nothing" dry_run_changes_nothing
must "install starts the service as its own user" installs
rm -rf /home/pi
# A wall of the default size, playing, would take most of the emulated CPU.
post pause
check "install prints the address, the PIN and the boot lines" printed_what_is_needed
check "only root can change the installed code" belongs_to_root
check "the unit passes systemd-analyze verify" unit_verifies
check "systemd-analyze security scores it 3.0 or better" is_well_confined && sed 's/^/     /' /tmp/score
check "with no SPI device, the page is up on port 80 and shows the fault" eventually has_fault display
check "the journal has that fault at error priority" eventually logged '^display: .*spidev' -u lifewall -p err
must "install's udev rules give the service its pins, with no reboot" eventually buttons_are_watched
check "doctor's fix for GPIO permissions is to install again" doctor_misses_the_gpio_group
check "with the clone gone, install --boot-config edits the boot files" edits_boot_files

write_config onoff
must "installing again keeps the config and the PIN, and swaps the code" installs_again
check_buttons onoff
check "doctor finds no problem" says 0 'No problems found' lifewall doctor
check "onoff: a pin unexported during a press is a fault that passes" survives_losing_a_pin
check "onoff: a SIGKILL ends in a restart with working buttons" comes_back_after KILL signal
check "onoff: a hang ends in a restart with working buttons" comes_back_after STOP watchdog
check "the watchdog is fed while paused" is_fed_while_paused
check "the watchdog is fed while dark" is_fed_while_dark

restart_with gpiomon
check_buttons "gpiomon 2"
check "gpiomon 2: is the version running" runs_gpiomon 2
check "gpiomon 2: a SIGKILL ends in a restart with working buttons" comes_back_after KILL signal
override Environment=PATH=/opt/gpiod1/usr/bin:/usr/bin
restart_with gpiomon
check_buttons "gpiomon 1"
check "gpiomon 1: is the version running" runs_gpiomon 1

start_ddp_leds
override Restart=no
restart_with none "$ddp_display"
check "the LEDs go dark on stop" goes_dark_after systemctl stop lifewall
check "the LEDs go dark after SIGKILL" goes_dark_after systemctl kill --kill-whom=main --signal=KILL lifewall
override

check "a bad config stops the service, and is not retried" bad_config_stops_it
check "the ws281x drop-in runs it as root" installs_for ws281x root
must "another driver takes root away again" installs_for sim lifewall
