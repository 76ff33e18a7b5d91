#!/bin/sh
# Starts oddice on macOS or Linux. The first start sets it up, with uv and with no administrator.
set -u

UV_INSTALLER=https://astral.sh/uv/0.14.0/install.sh

stop() {
  printf '%s\n' '' "$@" >&2
  # Some terminals close as soon as their program ends.
  if [ -t 0 ]; then
    printf '\nPress Return to finish. ' >&2
    read -r _
  fi
  exit 1
}

# A Linux file manager may start us with no window, and so with no way to stop.
open_a_window() {
  [ ! -t 0 ] && [ ! -t 1 ] && [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] || return 0
  for terminal in 'x-terminal-emulator -e' 'konsole -e' 'gnome-terminal --' 'xfce4-terminal -x'; do
    # shellcheck disable=SC2086
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$here/${0##*/}" "$@"
  done
}

# Two downloads may differ and yet have the same version number.
fingerprint() {
  cd "$here" && find pyproject.toml oddice widgets notebooks data \
    \( -name '.*' -o -name __pycache__ \) -prune -o -type f -exec cksum {} + |
    LC_ALL=C sort | cksum | cut -d ' ' -f 1
}

is_ready() {
  [ -f "$version/ready" ] && [ -x "$version/bin/python" ]
}

# The lock is a link that names its owner, so one that a power cut left behind can be told apart.
wait_for_our_turn() {
  told=
  until ln -s $$ "$program/lock" 2>/dev/null; do
    if ps -ww -o args= -p "$(readlink "$program/lock")" 2>/dev/null | grep -qF "${0##*/}"; then
      [ -n "$told" ] || echo 'Another window is setting oddice up. Waiting for it...'
      told=yes
      sleep 1
    else
      rm -f "$program/lock"
      ln -s $$ "$program/lock" || stop "oddice can't write to $program."
      return
    fi
  done
}

fetch_uv() {
  if command -v curl >/dev/null; then
    curl -fsSL --connect-timeout 30 -o "$scratch/install.sh" "$UV_INSTALLER"
  else
    wget -nv --timeout=30 --tries=2 -O "$scratch/install.sh" "$UV_INSTALLER"
  fi &&
    # An unmanaged install edits no shell profile.
    UV_UNMANAGED_INSTALL="$scratch/uv" sh "$scratch/install.sh" &&
    mv "$scratch/uv/uv" "$program/uv"
}

install_oddice() {
  # A build writes beside its source, which may be read-only.
  cd "$here" && cp -R pyproject.toml README.md LICENSE oddice widgets notebooks data "$scratch/source" &&
    chmod -R u+w "$scratch/source" || return

  # On a Mac, uv would try python3 and install_name_tool, and each offers Apple's developer tools.
  # It needs neither: it takes its own Python, and we compile nothing against that.
  printf '#!/bin/sh\n' >"$scratch/install_name_tool" && chmod +x "$scratch/install_name_tool" || return
  export PATH="$scratch:$PATH" UV_PYTHON=3.11 UV_PYTHON_PREFERENCE=only-managed
  export UV_PYTHON_INSTALL_DIR="$program/python" UV_CACHE_DIR="$program/cache"
  # A school's web filter signs with a certificate that only the system knows. Older uvs read the first.
  export UV_NATIVE_TLS=1 UV_SYSTEM_CERTS=1

  cd "$scratch" && rm -rf "$version" &&
    "$uv" venv --quiet "$version" &&
    "$uv" pip install --quiet --python "$version/bin/python" \
      --only-binary :all: --no-binary oddice --reinstall-package oddice ./source &&
    : >"$version/ready"
}

remove_other_versions() {
  running=$(ps -A -ww -o args=) || return 0
  for other in "$program"/version-*; do
    case "$running ${version##*/}/" in
      *"${other##*/}/"*) ;;
      *) rm -rf "$other" ;;
    esac
  done
}

set_up() {
  scratch=$program/scratch
  chmod -R u+w "$scratch" 2>/dev/null
  rm -rf "$scratch"
  mkdir -p "$scratch/source" || return
  # Finder's PATH has none of the places where uv is usually put.
  uv=$(PATH="$PATH:$HOME/.local/bin:$HOME/.cargo/bin:/opt/homebrew/bin:/usr/local/bin:$program" && command -v uv)

  echo 'Setting oddice up. This takes a few minutes, and needs the internet only this once.'
  echo 'It fetches what it lacks of these, about 150 MB in all:'
  [ -n "$uv" ] || echo '  - uv, a program that installs Python, from astral.sh'
  echo "  - Python 3.11, from uv's makers"
  echo "  - the libraries that oddice uses, from pypi.org"
  printf 'They go in %s, which takes about 600 MB.\n\n' "$program"

  if [ -z "$uv" ]; then
    fetch_uv || return
    uv=$program/uv
  fi
  (install_oddice) || return
  rm -rf "$scratch"
  remove_other_versions
}

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit
open_a_window "$@"
if [ ! -f "$here/pyproject.toml" ] || [ ! -d "$here/oddice" ]; then
  stop 'This file works only inside the folder that it came in.' \
    'Unpack the whole download, and start oddice from there.'
fi

# Beside the rooms' folder and not in it, so that it can be deleted without them.
case $(uname) in
  Darwin) program="$HOME/Library/Application Support/oddice-program" ;;
  *) program=${XDG_DATA_HOME:-$HOME/.local/share}/oddice-program ;;
esac
version=$program/version-$(fingerprint)

if ! is_ready; then
  mkdir -p "$program" || stop "oddice can't write to $program."
  wait_for_our_turn
  is_ready || set_up
  rm -f "$program/lock"
  is_ready || stop 'oddice could not be set up. The lines above say why.' \
    'Check that this computer is on the internet and has room, then start oddice again.' \
    "If the school's network blocks the downloads, do this once on another network."
fi

# Or Python would take the download's own folder oddice/ for the installed one.
export PYTHONSAFEPATH=1
"$version/bin/python" -m oddice start "$@" || stop 'oddice has stopped. The lines above say why.'
