#!/usr/bin/env bash
# Unpacks Debian 12's Oclgrind into a folder of its own, for Debian 13, which has none, or for a
# user without root. apt fetches it from the machine's own mirror and checks Debian's signature.
# The system's sources and packages stay as they are.
set -euo pipefail
umask 022 # Students' programs are graded as another user.

if ((EUID == 0)); then
  prefix=/usr/local/lib/cltutor-oclgrind
else
  prefix=${XDG_DATA_HOME:-$HOME/.local/share}/cltutor-oclgrind
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work" # Root's apt downloads as the user _apt.

fail() {
  echo "Oclgrind was not installed: $1" >&2
  exit 1
}

# Those of Debian's main archive, and not of its security updates, which lack these packages.
mirrors() {
  # shellcheck disable=SC2016 # apt fills these in.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Component: main' |
    sed -En 's/^[a-z]+ //p' | sort -u
}

# apt with lists and a cache of its own. It still knows what is installed, and fetches the rest.
download() {
  local mirror
  for mirror in $(mirrors); do
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main"
  done >"$work/sources.list"
  mkdir -p "$work"/{empty,lists/partial,cache/archives/partial}
  cat >"$work/apt.conf" <<CONF
Dir::Etc { SourceList "$work/sources.list"; SourceParts "$work/empty"; };
Dir::Etc { Preferences "$work/none"; PreferencesParts "$work/empty"; };
Dir::State::Lists "$work/lists";
Dir::Cache "$work/cache";
Debug::NoLocking "true";
Acquire::Languages "none";
#clear APT::Default-Release;
#clear APT::Update;
CONF
  # A source that is not Debian's fails the update, and is then not used.
  apt-get -c "$work/apt.conf" update -qq || true
  apt-get -c "$work/apt.conf" install -y -qq --download-only --no-install-recommends \
    oclgrind liboclgrind-dev
}

write_launcher() {
  local triplet
  triplet=$(compgen -G "$1/usr/lib/*/liboclgrind.so") || fail "its library is not in the packages."
  triplet=$(basename "$(dirname "$triplet")")
  cat >"$1/oclgrind" <<LAUNCHER
#!/bin/bash
prefix=$(printf %q "$prefix")
export LD_LIBRARY_PATH=\$prefix/usr/lib/$triplet:\$prefix/lib/$triplet\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}
export OCLGRIND_PCH_DIR=\$prefix/usr/lib/$triplet/oclgrind/21.10
exec "\$prefix/usr/bin/oclgrind" "\$@"
LAUNCHER
  chmod 755 "$1/oclgrind"
}

# Oclgrind names its library in LD_PRELOAD, which has no way to quote these.
[[ $prefix != *[\ :]* ]] || fail "it cannot run from $prefix. Set XDG_DATA_HOME to a plainer path."
echo "Fetching Debian 12's Oclgrind into $prefix" >&2
download >&2 || fail "apt could not fetch it from this machine's Debian mirror."
for package in "$work"/cache/archives/*.deb; do
  [[ -f $package ]] || fail "the system already has it."
  dpkg-deb --extract "$package" "$work/copy"
done
write_launcher "$work/copy"

mkdir -p "$(dirname "$prefix")"
rm -rf "$prefix"
mv "$work/copy" "$prefix"
((EUID != 0)) || ln -sf "$prefix/oclgrind" /usr/local/bin/oclgrind
