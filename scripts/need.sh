# shellcheck shell=bash
# need PACKAGE...: installs the Debian or Ubuntu packages that are missing.
need() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's versions of: $*" >&2
    return
  fi
  local missing=() as_root=() package
  for package; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
