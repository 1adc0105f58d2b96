# The arm64 package on an emulated Pi 3, whose SPI and GPIO have the kernel's real drivers.
. /mnt/wall.sh
spi=/sys/bus/spi/devices/spi0.0/statistics
# write_config's 256 LEDs, at 12 bytes each, between two latches.
frame_bytes=$((256 * 12 + 256))

counter() { cat "$spi/$1"; }
has_no_faults() { is health faults '[]'; }
has_clean_counters() { says 0 '^0.0.0$' cat $spi/{errors,timedout,transfers_split_maxsize}; }
# Notes the counters, for the two checks below.
mark() { messages=$(counter messages) bytes=$(counter bytes_tx); }
sent_since_mark() { (($(counter messages) - messages >= $1)); }
# sent_whole_frames LEAST: since the mark. Each was one transfer of the whole chain.
sent_whole_frames() {
  grep . $spi/{messages,transfers,bytes_tx} && echo "The mark was at $messages messages and $bytes bytes." &&
    sent_since_mark "$1" && (($(counter bytes_tx) - bytes == ($(counter messages) - messages) * frame_bytes)) &&
    [ "$(counter transfers)" = "$(counter messages)" ]
}

starts_as_plain_debian() {
  modprobe spi-bcm2835 && udevadm settle && [ "$(stat -c %G /dev/spidev0.0)" = root ] &&
    [[ $(readlink /sys/class/spi_master/spi0/device/driver) == */spi-bcm2835 ]]
}
installs() { dpkg --install /mnt/lifewall.deb |& grep -v 'files list file' && runs_as lifewall; }
is_sandboxed() {
  local status=/proc/$(unit MainPID)/status
  grep -P '^Seccomp:\t2' "$status" && grep -P '^NoNewPrivs:\t1' "$status"
}
holds() { ls -l "/proc/$(unit MainPID)/fd" | grep "$1"; }
opens_spi() { eventually holds /dev/spidev0.0 && eventually sent_since_mark 1; }
opens_the_pins() { eventually buttons_are_watched && has_no_faults; }
serves_the_page() {
  { printf 'GET / HTTP/1.0\r\nHost: localhost\r\n\r\n' >&0 && cat; } <>/dev/tcp/127.0.0.1/80 | grep -i '<title>'
}
plays() { post resume && mark && eventually sent_since_mark 20 && post pause && has_no_faults; }

doctor_sees_the_board() {
  says 1 'Raspberry Pi 3 Model B.*spi group can use.*warning +SPI DMA.*device tree' lifewall doctor
}

# With no refresh, a paused wall sends nothing, so the driver's counters can be compared with the daemon's.
is_quiet() { mark && sleep 2 && ! sent_since_mark 1; }
counters_agree() {
  override ExecStopPost= && systemctl stop lifewall && mark && local first_message=$messages first_byte=$bytes &&
    restart_with onoff 'display = { driver = "spi", refresh_seconds = 0 }' && post pause && post randomize &&
    eventually is_quiet && get health && is health framesSent $((messages - first_message)) &&
    is health bytesSent $((bytes - first_byte))
}
# ExecStopPost is still left out, since its frame would hide the lack of the daemon's.
stop_sends_a_frame() { eventually is_quiet && systemctl stop lifewall && sent_whole_frames 1; }
kill_sends_a_frame() {
  override Restart=no && systemctl start lifewall && post pause && post randomize && eventually is_quiet &&
    systemctl kill --kill-whom=main --signal=KILL lifewall && eventually systemctl is-failed lifewall && sent_whole_frames 1
}

# This shows that the sandbox is in force, and so that the checks above could have failed.
is_shut_out_without_its_line() {
  override ExecStopPost= DeviceAllow= 'DeviceAllow=char-gpiochip rw' && systemctl restart lifewall &&
    eventually has_fault display | grep 'may not open' && override ExecStopPost=
}

# As raspi-config's overlay does it, but for the state folder alone.
tells_the_owner_of_an_overlay() {
  local state=/var/lib/lifewall
  systemctl stop lifewall && modprobe overlay && mkdir /run/{upper,work} &&
    mount -t overlay -o lowerdir=$state,upperdir=/run/upper,workdir=/run/work overlayroot $state &&
    systemctl start lifewall && has_no_faults && request GET health '{}' | grep 'lost at the next boot'
}

base=$(cat "$(dirname "$(grep -l pinctrl /sys/class/gpio/gpiochip*/label)")/base")
must "spi-bcm2835 has the bus, and only root may use it" starts_as_plain_debian
mark
must "the arm64 package installs, and starts the service as its own user" installs
check "the service is sandboxed" is_sandboxed
must "it opens SPI, with no reboot and no rules copied by hand" opens_spi
check "it opens the buttons' pins" opens_the_pins
check "the page answers" serves_the_page
check "Life goes out on the bus" plays
check "doctor knows the board, and that this bus has no DMA" doctor_sees_the_board
check "the driver counts the same frames and bytes as the daemon" counters_agree
check "stopping sends a last, whole frame" stop_sends_a_frame
check "so does the unit after SIGKILL" kill_sends_a_frame
check "without the unit's line for SPI, it is shut out" is_shut_out_without_its_line
check "an overlay in memory is a fault that only the owner sees" tells_the_owner_of_an_overlay
check "the driver counts no error, timeout or split frame" has_clean_counters
