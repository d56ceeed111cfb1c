#!/usr/bin/env bash
# The guide's programs run in a real window, and each route shades the floor where the box's shadow
# falls, which is where the camera looks. They say nothing, and survive a change of size.
# Usage: guide_test.sh PROGRAMS-FOLDER glfw|sdl
if [[ -z ${SCREEN_FOLDER:-} ]]; then
  SCREEN_FOLDER=$(mktemp -d)
  export SCREEN_FOLDER
  trap 'rm -rf "$SCREEN_FOLDER"' EXIT
  xvfb-run --auto-servernum --server-args="-screen 0 640x480x24 -noreset -fbdir $SCREEN_FOLDER" "$0" "$@"
  exit
fi
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# The floor's red by program.c's shader, within the haze's reach; gn_darken leaves 45% of it.
LIT=187 SHADOWED=81 DARKENED=84 TOLERANCE=4

# is_red X Y VALUE. The screen's file ends in its pixels, as blue, green, red and a spare byte.
is_red() {
  local screen=$SCREEN_FOLDER/Xvfb_screen0 red
  red=$(od -An -tu1 -N1 -j $(($(stat -c %s "$screen") - 4 * (640 * (480 - $2) - $1) + 2)) "$screen")
  ((red >= $3 - TOLERANCE && red <= $3 + TOLERANCE))
}

# await COMMAND...
await() {
  for _ in {1..1200}; do
    "$@" && return
    [[ -s said.txt ]] && break
    sleep 0.1
  done
  kill "$program"
  fail "$name never showed: $*. It said: $(<said.txt)"
}

# shows WIDTH HEIGHT RED-IN-THE-MIDDLE
shows() { is_red $(($1 / 2)) $(($2 / 2)) "$3" && is_red $(($1 / 2)) $(($2 * 2 / 3)) $LIT; }

for name in plain:$LIT darken:$DARKENED lookup:$SHADOWED mask:$SHADOWED depth:$SHADOWED; do
  "$1/${name%:*}_$2" >said.txt 2>&1 &
  program=$!
  await shows 640 480 "${name#*:}"
  xdotool search --name '^A box$' windowsize 401 301
  await is_red 500 400 0
  await shows 401 301 "${name#*:}"
  kill -KILL $program
  wait $program 2>/dev/null || true
  [[ ! -s said.txt ]] || fail "$name said: $(<said.txt)"
  await is_red 200 150 0
done
