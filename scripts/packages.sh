# shellcheck shell=bash
# Shared by scripts/play and scripts/test: what Debian and Ubuntu need, and how to get what is missing.

# A linker and C compiler, the certificates that cargo needs, and the sound and gamepad headers.
build_packages=(gcc libc6-dev ca-certificates pkg-config libasound2-dev libudev-dev)
# Libraries that the window loads when it opens, for Wayland, X11, Vulkan and OpenGL.
window_packages=(
  libwayland-client0 libwayland-egl1 libxkbcommon0 libxkbcommon-x11-0 libx11-6 libx11-xcb1 libxcursor1 libxi6
  libvulkan1 mesa-vulkan-drivers libegl1 libgl1-mesa-dri
)

fail() {
  echo "$0: $*" >&2
  exit 1
}

is_installed() {
  # A package may be installed for several architectures, each with its own line.
  [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Makes sure of cargo, of what building and opening the window need, and of any further packages named.
prepare() {
  # rustup's folder is not on the PATH until the next login.
  command -v cargo >/dev/null || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  command -v cargo >/dev/null || fail "cargo was not found. Install Rust from https://rustup.rs and run this again."
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. docs/testing.md lists what is needed." >&2
    return
  fi

  local package missing=() as_root=()
  for package in "${build_packages[@]}" "${window_packages[@]}" "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local remedy="As root, run: apt-get update && apt-get install ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "some system packages are missing, and there is no sudo. $remedy"
    as_root=(sudo)
  fi
  echo "Installing missing system packages with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  # One unreachable third-party source fails the update, though the packages may well be there.
  "${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists could not be updated. Trying with the rest." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2 ||
    fail "the packages could not be installed. $remedy"
}
