# Simulated GPIO chips, for scripts in the guest to source.

# make_chip LABEL LINES: makes a chip whose lines start low, and points `pull` at it.
make_chip() {
  mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
  local device=/sys/kernel/config/gpio-sim/$1
  mkdir -p "$device/bank"
  echo "$1" >"$device/bank/label"
  echo "$2" >"$device/bank/num_lines"
  echo 1 >"$device/live"
  chip=$(<"$device/bank/chip_name")
  chip_lines=/sys/devices/platform/$(<"$device/dev_name")/$chip
}

# pull LINE up|down: drives a line from outside, as a button does. Down is a press.
pull() {
  echo "pull-$2" >"$chip_lines/sim_gpio$1/pull"
}
