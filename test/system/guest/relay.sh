# A wall with a relay in its supply, under the real unit. The LEDs stand behind DDP, as the guest has no SPI.
. /mnt/wall.sh
relay=17

level_is() { [ "$(cat "$chip_lines/sim_gpio$relay/value")" = "$1" ]; }
is_closed() { level_is $closed; }
is_open() { level_is $((1 - closed)); }
# A pin that nobody drives follows this pull, so it reads as open only while Lifewall holds it so.
wire_relay() {
  closed=$1
  pull $relay "$( ((closed)) && echo up || echo down)"
  write_config none "$ddp_display
power = { relay_pin = $relay, relay_active_low = $( ((closed)) && echo false || echo true) }"
}
frames_seen() { stat --format %y /tmp/leds; }

installs() {
  mkdir /root/clone && tar -xf /mnt/lifewall.tar -C /root/clone && cp /mnt/node /root/clone/ &&
    /root/clone/node /root/clone/lifewall/dist/cli.js install --boot-config && runs_as lifewall
}
lights_up() { eventually is_closed && eventually leds_are lit && eventually is health faults '[]'; }
switches_on() { request POST on '{}' && lights_up; }
switches_off() { request POST off '{}' && eventually is_open && eventually leds_are dark && eventually is health milliamps 0; }
# Three whole frames would have been due.
sends_nothing() {
  local before=$(frames_seen)
  "$@" && sleep 3 && is_open && [ "$(frames_seen)" = "$before" ]
}
starts_dark() { systemctl restart lifewall && is state on false && is health framesSent 0; }
wizard_has_power() {
  request POST wiring/probe '{"leds":[{"led":0,"channel":0}]}' && lights_up && request DELETE wiring '{}' &&
    eventually is_open
}
blank_is_refused() { says 1 "relay on GPIO$relay is in use" lifewall blank && is_closed; }
opens_after() { systemctl start lifewall && eventually is_closed && "$@" && eventually is_open; }
hang() { systemctl kill --kill-whom=main --signal=STOP lifewall; }
held_pin_is_a_fault() {
  echo $((base + relay)) >/sys/class/gpio/unexport
  systemd-run --quiet --unit holder gpioset -c "$chip" "$relay=$((1 - closed))" && eventually is_open &&
    systemctl start lifewall && eventually eval 'get health | grep "relay on GPIO$relay cannot be switched"' &&
    is health framesSent 0 && systemctl stop holder && lights_up
}

pose_as_a_pi
attach_buttons
start_ddp_leds
mkdir -p /etc/lifewall
wire_relay 1
must "install starts a wall with a relay" installs
check "install --boot-config holds the relay open at boot" grep -x "gpio=$relay=op,dl" /boot/firmware/config.txt
post pause
must "the relay closes, and the LEDs light" lights_up
check "blank leaves a running wall's relay alone" blank_is_refused
check "Off opens it after a black frame, and the wall draws nothing" switches_off
check "no data is sent while it is open" sends_nothing true
check "a restart while off leaves it open, and sends nothing" sends_nothing starts_dark
check "the wizard's lights close it on a dark wall" wizard_has_power
check "On closes it again" switches_on

override Restart=no
check "it opens after SIGKILL" opens_after systemctl kill --kill-whom=main --signal=KILL lifewall
check "it opens when the watchdog ends a hang" opens_after hang
wire_relay 0
# Without the unit's last step, only the daemon can open it.
override Restart=no ExecStopPost=
check "active low: a pin that another program holds is a fault that passes" held_pin_is_a_fault
check "active low: it opens on stop" opens_after systemctl stop lifewall
