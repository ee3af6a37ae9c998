#!/usr/bin/env bash
# oclgrind.sh CASE: runs scripts/oclgrind.sh as a user who is not root. apt-get is a mock, and the
# package that it fetches holds a program that only says how it was started.
# shellcheck source=tests/install/support.sh
source "$(dirname "$0")/support.sh"
needs dpkg-deb

mkdir -p bin package/{DEBIAN,usr/bin,usr/lib/some-arch}
printf 'Package: oclgrind\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: mock\n' \
  >package/DEBIAN/control
# shellcheck disable=SC2016 # For the mock to expand.
mock package/usr/bin/oclgrind 'echo "started with $* and $LD_LIBRARY_PATH"'
touch package/usr/lib/some-arch/liboclgrind.so
cp "$course/scripts/oclgrind.sh" .
copy_tutor tutor
chmod -R u+w,a+rX,go-w bin package tutor oclgrind.sh
dpkg-deb --build package oclgrind.deb >/dev/null
chmod a+r oclgrind.deb

mock bin/apt-get "case \$* in
  indextargets*) printf '%s\n' 'trixie file:/mirror/' 'trixie-security file:/security/' ;;
  -c*update*) cat \"\${2%/*}/sources.list\" ;;
  -c*--download-only*) cp '$work/oclgrind.deb' \"\${2%/*}/cache/archives/\" ;;
  *) echo 'this would change the system'; exit 1 ;;
esac"
fetch=("${as_user[@]}" "PATH=$work/bin:$PATH" bash oclgrind.sh)
copy=$work/home/.local/share/cltutor-oclgrind

case_copy() {
  local doctor=("${as_user[@]}" "PATH=$work/bin" "OCL_ICD_VENDORS=$work/bin" tutor/bin/cltutor doctor)
  exits 1 "${doctor[@]}"
  says "Oclgrind is missing"
  says "scripts/oclgrind.sh"

  exits 0 "${fetch[@]}"
  says "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] file:/mirror/ bookworm main"
  never_says "security"
  never_says "change the system"
  exits 0 "$copy/oclgrind" --data-races program
  says "started with --data-races program and $copy/usr/lib/some-arch"
  exits 1 "${doctor[@]}"
  says "Oclgrind, $copy/oclgrind, does not work" # It is found, and tried.
}

case_failed_download() {
  exits 0 "${fetch[@]}"
  rm oclgrind.deb
  exits 1 "${fetch[@]}"
  says "Oclgrind was not installed: apt could not fetch it"
  exits 0 "$copy/oclgrind" # The earlier copy is whole.
}

"case_$1"
