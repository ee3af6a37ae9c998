# shellcheck shell=bash
# What the scripts here share. Each starts in an empty folder, $work, that any user may write.
set -euo pipefail

course=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
export build=${BUILD_DIR:-$course/build}
work=$(mktemp -d)
trap 'chmod -R u+w "$work" && rm -rf "$work"' EXIT
chmod 777 "$work"
cd "$work"

# Goes before a command, to run it as a user who is not root and has never used the course.
as_user=(env -u XDG_CACHE_HOME -u XDG_DATA_HOME -u POCL_CACHE_DIR -u CCACHE_DIR "HOME=$work/home")
if ((EUID == 0)); then
  as_user=("$(command -v setpriv)" --reuid=65534 --regid=65534 --clear-groups "${as_user[@]}")
fi
mkdir -m 777 home

output=

fail() {
  printf '%s\n\nFAILED: %s\n' "$output" "$1" >&2
  exit 1
}

skip() {
  echo "Skipped: $1"
  exit 77
}

needs() {
  local program
  for program; do
    command -v "$program" >/dev/null || skip "$program is not installed"
  done
}

needs_bubblewrap() {
  "${as_user[@]}" bwrap --dev-bind / / true || skip "bubblewrap does not work here"
}

# copy_tutor FOLDER: a copy of the built command, which any user may run and a test may damage.
copy_tutor() {
  mkdir -p "$1/bin" "$1/lib"
  cp "$build/bin/cltutor" "$1/bin/"
  cp -R "$build/lib/cltutor" "$1/lib/"
  chmod -R a+rX "$1"
}

# mock FILE SHELL_COMMANDS
mock() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod 755 "$1"
}

# exits STATUS COMMAND...: runs the command, and keeps what it prints for says and never_says.
exits() {
  local status=0
  output=$("${@:2}" 2>&1) || status=$?
  ((status == $1)) || fail "exit status $status, not $1, from: ${*:2}"
}

# Messages are wrapped to the terminal's width, so a line break counts as a space.
has_said() {
  [[ $(tr -s ' \r\n' ' ' <<<"$output") == *"$1"* ]]
}

says() {
  has_said "$1" || fail "it did not say: $1"
}

never_says() {
  ! has_said "$1" || fail "it said: $1"
}
