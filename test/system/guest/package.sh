# The Debian package's whole life, on a machine like a Zero 2 W: 512 MB and no compiler.
. /mnt/power-cuts.sh
export DEBIAN_FRONTEND=noninteractive
state=/var/lib/lifewall

apt_install() { apt-get install -y "$@" /mnt/lifewall.deb; }
runs_the_package() { runs_as lifewall && [ "$(readlink -f /opt/lifewall)" = /usr/lib/lifewall ]; }
is_small_and_has_no_compiler() {
  (($(awk '/^MemTotal/ { print $2 }' /proc/meminfo) <= 512 * 1024)) && ! command -v cc gcc g++ make npm
}

installs_the_release() {
  mkdir -p /home/pi /etc/lifewall && tar -xf /mnt/release.tar -C /home/pi && write_config onoff &&
    node /home/pi/lifewall/dist/cli.js install && rm -r /home/pi && [[ $(readlink /opt/lifewall) == .lifewall-* ]]
}
# Reading a pattern has a time limit, which an emulated worker can miss while it starts.
owner_uses_it() {
  owners_pin=$(saved_pin)
  request PATCH settings '{"turn_seconds": 77}' && eventually request PUT patterns/mine '***' &&
    post pause && eventually request POST pattern '**.*' &&
    picture=$(field state rows) && cp $config /tmp/config.toml
}
is_the_same_wall() {
  cmp $config /tmp/config.toml && [ "$(saved_pin)" = "$owners_pin" ] && is settings turn_seconds 77 &&
    [ "$(get patterns/mine)" = '***' ]
}
# upgrades APT_OPTION...
upgrades() {
  local pid=$(unit MainPID)
  says 0 "PIN is $owners_pin" apt_install "$@" && has_replaced "$pid" && runs_the_package && is_the_same_wall
}
bad_config_does_not_jam_apt() {
  local pid=$(unit MainPID)
  write_config onoff 'speling = 1'
  says 0 'speling.*sudo lifewall install' /var/lib/dpkg/info/lifewall.postinst configure &&
    [ "$(unit MainPID)" = "$pid" ]
}

removal_blanks_the_wall() {
  start_ddp_leds && restart_with none "$ddp_display" && goes_dark_after apt-get remove -y lifewall
}
is_gone() {
  ! systemctl is-active lifewall && absent /opt/lifewall /opt/.lifewall-* /usr/lib/lifewall \
    /usr/{,local/}bin/lifewall /etc/systemd/system/{,*/}lifewall.service /etc/udev/rules.d/*lifewall*
}
purges() { apt-get purge -y lifewall && absent /etc/lifewall $state; }

installs_afresh() { apt_install | tee /tmp/install.log && runs_the_package; }
printed_the_address_and_pin() { says 0 "http://.*PIN is $(/usr/bin/lifewall pin)" cat /tmp/install.log; }
boot_files() { tail -n +1 /boot/firmware/*; }
edits_boot_files() { lifewall install --boot-config && grep -x dtparam=spi=on /boot/firmware/config.txt; }

pose_as_a_pi
attach_buttons
stock_boot_files=$(boot_files)
must "the guest has 512 MB and no compiler" is_small_and_has_no_compiler

must "the first release installs into /opt" installs_the_release
must "its owner changes a setting, saves a pattern and pauses a picture" owner_uses_it
must "the package upgrades it, and keeps the config, the state and the PIN" upgrades
check "the paused picture is still up" is state rows "$picture"
check "the old release is gone" absent /opt/.lifewall-*
check "the buttons work after the upgrade" buttons_work
check "the package upgrades itself" upgrades --reinstall
check "a bad config is reported, and fails neither the package nor the running wall" bad_config_does_not_jam_apt

must "removing it blanks the wall" removal_blanks_the_wall
check "removing it leaves no service, code or command" is_gone
check "removing it keeps the config and the state" test -s $config -a -s $state/pin.json -a -s $state/settings.json
must "purging it deletes them" purges

must "a new install starts the service" installs_afresh
# A wall of the default size, playing, would take most of the emulated CPU.
post pause
check "it prints the address and the PIN" printed_the_address_and_pin
check "it edits no boot file" test "$(boot_files)" = "$stock_boot_files"
check "install --boot-config then does" edits_boot_files
check "the buttons work with the config that it ships" buttons_work

# The next boots are quicker with a small wall that does no scouting.
write_config none
cut_power after
