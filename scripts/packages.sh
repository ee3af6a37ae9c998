# shellcheck shell=bash
# Finds which of the course's Debian and Ubuntu packages are missing, and installs them.
# It looks for files, not package names, so that Homebrew and conda installations count too.

prefixes=(/usr /usr/local /opt/homebrew ${CONDA_PREFIX:+"$CONDA_PREFIX"})

has_program() {
  command -v "$1" >/dev/null
}

has_header() {
  local prefix
  for prefix in "${prefixes[@]}"; do
    [[ ! -e $prefix/include/$1 ]] || return 0
  done
  return 1
}

# Whether a driver whose name matches the pattern is registered. macOS has its own.
has_driver() {
  local folder
  [[ $OSTYPE != darwin* && -z ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] || return 0
  for folder in /etc ${CONDA_PREFIX:+"$CONDA_PREFIX/etc"}; do
    ! compgen -G "$folder/OpenCL/vendors/$1.icd" >/dev/null || return 0
  done
  return 1
}

# Prints the missing packages, up to a level: tools (to build), needed (to run), wanted, or all.
missing_packages() {
  has_program cmake || echo cmake
  has_program "${CXX:-c++}" || echo g++
  has_program ninja || has_program make || echo ninja-build
  [[ $OSTYPE == darwin* ]] || has_header CL/cl.h || echo ocl-icd-opencl-dev
  has_header png.h || echo libpng-dev
  has_header CLI/CLI.hpp || echo libcli11-dev
  has_header nlohmann/json.hpp || echo nlohmann-json3-dev
  case $1 in
    tools) return ;;
    needed) has_driver '*' || echo pocl-opencl-icd && return ;;
  esac
  has_driver 'pocl*' || echo pocl-opencl-icd
  has_program oclgrind || echo oclgrind
  has_program bwrap || echo bubblewrap
  has_header archive.h || echo libarchive-dev
  has_header gtest/gtest.h || echo libgtest-dev
  [[ $1 == all ]] || return 0
  has_header opencv4/opencv2/imgproc.hpp || echo libopencv-imgproc-dev
  has_program ffmpeg || echo ffmpeg
}

# As root at once, and otherwise only after asking.
apt_install() {
  local as_root=() answer
  has_program apt-get || return 1
  if ((EUID != 0)); then
    has_program sudo && [[ -t 0 ]] || return 1
    read -r -p "Install them with sudo apt-get? [y/N] " answer
    [[ $answer == [yY]* ]] || return 1
    as_root=(sudo)
  fi
  # One broken package source fails the update, but need not stop the installation.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@" >&2
}

install_missing() {
  local missing
  read -r -a missing <<<"$(missing_packages "$1" | tr '\n' ' ')"
  ((${#missing[@]})) || return 0
  echo "Missing packages: ${missing[*]}" >&2
  apt_install "${missing[@]}" && return
  echo "They were not installed. On Debian or Ubuntu: sudo apt-get install ${missing[*]}" >&2
  echo "For other systems, or without root, see docs/setup.md." >&2
  [[ -z $(missing_packages "$([[ $1 == tools ]] && echo tools || echo needed)") ]] || exit 1
  echo "Going on without them." >&2
}
