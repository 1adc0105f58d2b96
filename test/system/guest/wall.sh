# The wall as its owner and passers-by meet it: buttons, the page's API, and systemctl.
. /mnt/gpio-sim.sh
. /mnt/checks.sh
config=/etc/lifewall/config.toml
pause=5 step=6 randomize=4

pose_as_a_pi() {
  mount -t tmpfs none /sys/firmware
  mkdir -p /sys/firmware/devicetree/base /boot/firmware
  printf 'Raspberry Pi 4 Model B Rev 1.5\0' >/sys/firmware/devicetree/base/model
  echo 'dtparam=audio=on' >/boot/firmware/config.txt
  echo 'console=tty1 rootwait' >/boot/firmware/cmdline.txt
}

# Another chip comes first, so that the header's base is not 512, as on a Pi 5.
attach_buttons() {
  make_chip other 57
  make_chip pinctrl-bcm2711 58
  for pin in $pause $step $randomize; do pull $pin up; done
  base=$(cat "$(dirname "$(grep -l pinctrl /sys/class/gpio/gpiochip*/label)")/base")
}

# write_config BUTTON_DRIVER [MORE_TOML]
write_config() {
  cat >$config <<TOML
matrix = { width = 16, height = 16 }
world = { speed = 2, scout_percent = 0 }
look = { fade_ms = 0 }
web = { host = "0.0.0.0", port = 80 }
buttons = { driver = "$1" }
${2:-}
TOML
}

restart_with() { write_config "$@" && systemctl restart lifewall; }
unit() { systemctl show lifewall --value --property "$1"; }
# Starting Node takes seconds here, which rules out `lifewall pin` for everyday use.
saved_pin() { grep -oP '"pin":"\K\d+' /var/lib/lifewall/pin.json; }
owner_of() { stat --dereference --format %U "$1"; }
runs_as() { systemctl is-active lifewall && [ "$(owner_of "/proc/$(unit MainPID)")" = "$1" ]; }

# request METHOD ROUTE [BODY]: prints the body of a successful answer. One with a body is sent as the owner.
request() {
  local answer lines=("$1 /api/$2 HTTP/1.0" 'Host: localhost')
  [ -z "${3:-}" ] || lines+=("Authorization: Bearer $(saved_pin)" "Content-Length: ${#3}")
  answer=$({ { printf '%s\r\n' "${lines[@]}" '' && printf %s "${3:-}"; } >&0 && timeout 60 cat; } <>/dev/tcp/127.0.0.1/80)
  [[ $answer == 'HTTP/1.1 20'* ]] && echo "${answer#*$'\r\n\r\n'}"
}
get() { request GET "$1"; }
post() { request POST "$1" >/dev/null; }
# field ROUTE NAME: a number, a boolean, a word or a flat list from the route's answer.
field() { [[ $(get "$1") =~ \"$2\":(\[[^]]*\]|[^,}]*) ]] && echo "${BASH_REMATCH[1]}"; }
is() { [ "$(field "$1" "$2")" = "$3" ]; }
exceeds() { (($(field "$1" "$2") > $3)); }
has_fault() { get health | grep "\"source\":\"$1\""; }

buttons_are_watched() {
  if grep -q 'driver = "gpiomon"' $config; then
    [ "$(gpioinfo -c "$chip" | grep -c 'consumer="\?gpiomon')" = 3 ]
  else
    [ "$(cat /sys/class/gpio/gpio$((base + randomize))/edge)" = both ] &&
      ls -l "/proc/$(unit MainPID)/fd" | grep -q "gpio$((base + randomize))/value"
  fi && get health && ! has_fault buttons
}

# press PIN SECONDS, then time for the wall to act.
press() { pull "$1" down && sleep "$2" && pull "$1" up && sleep 1.5; }
tap() { press "$1" 0.25; }

pause_pauses_and_resumes() {
  post resume && tap $pause && is state paused true && tap $pause && is state paused false
}

step_steps_once() {
  post pause
  local before=$(field state generation)
  tap $step && is state generation $((before + 1)) && is state paused true
}

# A tap that was stretched into a hold has switched the wall off, and the next would only light it.
randomize_starts_a_soup() {
  request POST on '{}' >/dev/null
  post step
  local before=$(field state rows)
  tap $randomize && is state generation 0 && ! is state rows "$before"
}

held_step_repeats() {
  post pause
  local before=$(field state generation)
  pull $step down
  eventually exceeds state generation $((before + 5))
  local status=$?
  press $step 0
  local after=$(field state generation)
  sleep 1
  ((status == 0)) && is state generation "$after"
}

# The press resumes a paused wall, and only the hold pauses it again. Frames after that are the address.
held_pause_shows_the_address() {
  post pause
  local before=$(field state generation)
  pull $pause down
  eventually exceeds state generation "$before" && eventually is state paused true
  local status=$?
  pull $pause up
  ((status == 0)) && eventually exceeds health framesSent $(($(field health framesSent) + 3)) && is state paused true
}

buttons_work() {
  eventually buttons_are_watched && with_retries pause_pauses_and_resumes && with_retries step_steps_once &&
    with_retries randomize_starts_a_soup
}

check_buttons() {
  check "$1: takes the pins" eventually buttons_are_watched || return
  check "$1: pause pauses and resumes" with_retries pause_pauses_and_resumes
  check "$1: step advances one generation" with_retries step_steps_once
  check "$1: randomize starts a soup" with_retries randomize_starts_a_soup
  check "$1: holding step repeats until it is let go" with_retries held_step_repeats
  check "$1: holding pause scrolls the address and keeps the pause" with_retries held_pause_shows_the_address
}

ddp_display='display = { driver = "ddp", ddp = [{ host = "127.0.0.1" }] }'
start_ddp_leds() { systemd-run --quiet --unit leds node /mnt/ddp-leds.mjs /tmp/leds; }
leds_are() { [ "$(cat /tmp/leds)" = "$1" ]; }
# The world is paused, so while the unit does not restart only a blanking can darken the LEDs.
goes_dark_after() {
  systemctl start lifewall && post pause && post randomize && eventually leds_are lit && "$@" && eventually leds_are dark
}

# One question gets both answers. Between two, the old process could die and leave a MainPID of 0.
has_replaced() {
  local now=$(systemctl show lifewall --property ActiveState,MainPID)
  grep -x ActiveState=active <<<"$now" && ! grep -x "MainPID=$1" <<<"$now"
}
# logged PATTERN FILTER...: the journal is written by a process of its own, so wait for this with `eventually`.
logged() { journalctl -o cat "${@:2}" | grep "$1"; }

# comes_back_after SIGNAL CAUSE: systemd logs CAUSE, and starts a new process whose buttons work.
comes_back_after() {
  local pid=$(unit MainPID) run=$(unit InvocationID)
  ((pid > 0)) && kill "-$1" "$pid" && eventually has_replaced "$pid" &&
    eventually logged "Failed with result '$2'" "INVOCATION_ID=$run" && buttons_work
}

# The same process is still being vouched for after a whole watchdog period.
outlives_the_watchdog() {
  local pid=$(unit MainPID) since_us=$(unit WatchdogTimestampMonotonic)
  was_fed_late() { (($(unit WatchdogTimestampMonotonic) > since_us + 31000000)); }
  [ "$(unit WatchdogUSec)" = 30s ] && eventually was_fed_late && [ "$(unit MainPID)" = "$pid" ]
}

# override LINE...: a drop-in for this boot. With no lines, the unit is as installed again.
override() {
  mkdir -p /run/systemd/system/lifewall.service.d
  printf '%s\n' '[Service]' "$@" >/run/systemd/system/lifewall.service.d/test.conf
  systemctl daemon-reload
}

unit_verifies() { systemd-analyze verify --man=no --recursive-errors=no lifewall.service; }
