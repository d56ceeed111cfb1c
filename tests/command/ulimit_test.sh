#!/usr/bin/env bash
# Under a limit on memory or on a file's size, the command does its work or says what ran out.
# Usage: ulimit_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# within FLAG AMOUNT ARGUMENT...: sets `said`, through a pipe, which no limit holds.
within() { said=$( (ulimit "$1" "$2" && exec "$gnomon" "${@:3}") 2>&1); }

# runs_out TEXT FLAG AMOUNT ARGUMENT...
runs_out() {
  local status=0
  within "${@:2}" || status=$?
  [[ $status == 1 && $said == *"$1"* ]] || fail "ulimit ${*:2} gave status $status and: $said"
  [[ -z $(ls -A) ]] || fail "ulimit ${*:2} left $(ls -A)"
}

# The driver cannot load, or cannot start its threads, or has no room for the picture.
for kilobytes in 200000 300000 400000 600000; do
  runs_out "memory" -v $kilobytes render two-suns --size 8000x8000
  [[ $said == *"ulimit -v"* ]] || fail "the limit was not named in: $said"
done
for kilobytes in 10000 40000 160000; do
  runs_out "ulimit -d" -d $kilobytes render two-suns --size 8000x8000
done

awk 'BEGIN { for (i = 0; i < 200000; i++) print "v " i " 0 0\nv 0 1 0\nv 0 0 1\nf -1 -2 -3" }' >../large.obj
for kilobytes in 12000 30000; do
  runs_out "large.obj cannot be read: out of memory" -d $kilobytes info ../large.obj
done
runs_out "large.obj cannot be read: out of memory" -Sd 30000 info ../large.obj

runs_out "ulimit -f" -f 1 render two-suns "${small[@]}"
echo kept >../kept.png
runs_out "ulimit -f" -f 1 render two-suns "${small[@]}" -o ../kept.png
[[ $(cat ../kept.png*) == kept ]] || fail "a failed write changed the old file, or left a part"

# Neither the driver's cache nor the reader's messages need a file.
MESA_SHADER_CACHE_DIR=$work/cache within -f 100 render two-suns "${small[@]}" || fail "$said"
within -f 0 info "$samples/FBX/spider.fbx" || fail "$said"
[[ $said == *"is missing"* ]] || fail "a warning was lost: $said"
