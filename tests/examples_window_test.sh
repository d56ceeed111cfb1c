#!/usr/bin/env bash
# Each example keeps running in a window, with nothing to complain of, until it is stopped.
# Usage: examples_window_test.sh EXAMPLE...
set -euo pipefail

[[ -n ${IN_XVFB:-} ]] || IN_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1024x768x24' "$0" "$@"

for example; do
  status=0
  said=$(timeout 2 "$example" 2>&1) || status=$?
  if [[ $status != 124 || -n $said ]]; then
    echo "$example ended with status $status: $said" >&2
    exit 1
  fi
done
