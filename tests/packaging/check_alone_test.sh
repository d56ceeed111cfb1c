#!/usr/bin/env bash
# `gnomon check` builds as one small file that needs only libc and EGL, and finds no fault here.
# Usage: check_alone_test.sh BUILD-FOLDER
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

quietly cmake --build "$1" --target gnomon-check
cp "$1/gnomon-check" .
(($(stat --format=%s gnomon-check) < 20000000)) || fail "It is over 20 MB"
! readelf --dynamic gnomon-check | grep NEEDED | grep -vE 'lib(c|m|EGL)\.so' || fail "It needs another library"

./gnomon-check --size 480x270 --json >report.json || fail "It found a fault: $(<report.json)"
jq --exit-status '.faults == 0 and (.accuracy | length) == 13 and (.times | length) == 10 and
  all(.times[]; .gpu_ms > 0 and .blots < 5)' report.json >/dev/null || fail "It reports $(<report.json)"
