#!/usr/bin/env bash
# A program that was compiled against the kept header works with today's shared library.
# `./dev keep-header` keeps today's header, at a release. The host may use only what is in it.
# Usage: kept_header_test.sh SHARED-LIBRARY
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# describe INCLUDE-FOLDER: a line for each function, enumerator, field and struct.
describe() {
  prototypes "$1"
  gcc -E -P "$1/gnomon/gnomon.h" | awk -f "$here/layout.awk" | gcc -I "$1" -x c - -o layout
  ./layout
}

describe "$here/kept" >kept.txt
describe "$checkout/include" >today.txt
grep -q '^field gn_frame_desc width ' kept.txt || fail "The header's layout was not understood"

! grep -v '^size ' kept.txt | grep -vxFf today.txt ||
  fail "These have changed or gone since the header was kept"

# An old program leaves anything in a struct's last padding, so a new field must lie beyond it.
awk 'NR == FNR { if ($1 == "size") size[$2] = $3; kept[$0]; next }
     $1 == "field" && !($0 in kept) && $4 < size[$2] { print; found = 1 }
     END { exit found }' kept.txt today.txt || fail "These new fields lie within a kept struct"

cc -I "$here/kept" host/{main,stage,truth,window_egl}.c "$1" -Wl,-rpath,"$(dirname "$1")" -lEGL -lm -o old_program
quietly ./old_program
