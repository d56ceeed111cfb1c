# shellcheck shell=bash disable=SC2034
# For the scripts beside it, which all work in a scratch folder outside the checkout.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$here/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$here/host" host

fail() {
  echo "$*" >&2
  exit 1
}

# quietly COMMAND...: shows the output only on failure.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$output"$'\n'"Failed: $*"
}

# build SOURCE-FOLDER BUILD-FOLDER [OPTION]...
build() {
  quietly cmake -S "$1" -B "$2" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_RULE_MESSAGES=OFF "${@:3}"
  quietly cmake --build "$2" --parallel "$(nproc)"
}

# prototypes INCLUDE-FOLDER: the header's functions as the compiler sees them, without argument names.
prototypes() {
  gcc -fsyntax-only -aux-info prototypes.txt -x c "$1/gnomon/gnomon.h"
  sed -n 's|^/\*.*gnomon\.h.*\*/ extern ||p' prototypes.txt | sort
}

# expect_public_names WHAT: standard input must name the header's functions, and nothing else.
expect_public_names() {
  diff <(prototypes "$checkout/include" | sed -E 's/ \(.*//; s/.*[ *]//' | sort) <(sort) ||
    fail "$1 does not export just the header's functions"
}
