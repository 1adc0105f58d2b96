# How the guest's scripts check things. Emulation is slow, so they wait for results, not for set times.
export SYSTEMD_PAGER= SYSTEMD_COLORS=0
deadline_seconds=180

# check NAME COMMAND...: the command's output is shown only if it fails.
check() {
  local name=$1
  shift
  if "$@" >/tmp/check.log 2>&1; then
    echo "ok   $name" | tee -a /mnt/results
    return
  fi
  echo "FAIL $name" | tee -a /mnt/results
  { tail -n 30 /tmp/check.log && journalctl -u lifewall -n 20 -o cat; } | sed 's/^/     /'
  return 1
}

# must NAME COMMAND...: a check that the rest depend on.
must() { check "$@" || exit 1; }

eventually() {
  local end=$((SECONDS + deadline_seconds))
  until "$@"; do
    ((SECONDS < end)) || return 1
    sleep 0.5
  done
}

# A stalled emulator can stretch a tap into a hold, or sleep through it. So a gesture may be made again.
with_retries() { "$@" || "$@" || "$@" || "$@"; }

# says STATUS PATTERN COMMAND...: the command exits with STATUS and prints PATTERN. Its output stays in $said.
says() {
  local status=$1 pattern=$2 actual
  shift 2
  said=$("$@" 2>&1)
  actual=$?
  echo "$said"
  ((actual == status)) && [[ $said =~ $pattern ]]
}

absent() {
  local path
  for path in "$@"; do [ ! -e "$path" ] && [ ! -L "$path" ] || return 1; done
}
