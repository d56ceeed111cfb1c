#!/usr/bin/env bash
# The comparison's table and sheet. Usage: compare_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# says FILTER: jq finds that true of the latest JSON.
says() { jq --exit-status "$1" ../stdout >/dev/null || fail "not $1 in $(<../stdout)"; }

row() { echo "(.results[] | select([.technique, .filter, .path] == [\"$1\", \"$2\", \"${3:-mask}\"]))"; }

# From above, ten pixels a unit: a box shades 600 pixels of a floor that is 3 below its top.
box_obj -1 0 -1 1 3 1 >'../a "box".obj'
above=('../a "box".obj' --ground --size 100x60 --eye "0,9,0" --target "0,0,0" --ortho 6 --sun "1,-1,0")
writes 'a "box"-compare.png' compare "${above[@]}" --frames 1 --json
says '.sheet == "a \"box\"-compare.png" and .left_out == []'
says '[.results[].technique] | unique == ["exact", "map", "planar", "reference", "virtual", "volume"]'
says '[.results[] | select(.technique == "map") | .filter] | unique == ["evsm", "hard", "pcf"]'
says 'all(.results[]; .frame_ms > 0 and .memory_mb >= 0 and has("shadow_ms"))'
says 'all(.results[] | select(.filter == "hard"); .error_percent < 0.5)'
says "$(row map hard lookup).memory_mb > $(row planar hard).memory_mb"

# The error is the one between the masks that `render` writes.
blurred=$(jq "$(row map pcf).error_percent" ../stdout)
writes r.png render "${above[@]}" --technique reference --mask r.png
writes m.png render "${above[@]}" --technique map --filter pcf --mask m.png
holds "$blurred > 0.1 && ($blurred / $(difference ../r.png ../m.png) - 1) ^ 2 < 0.2 ^ 2" ||
  fail "the error of pcf is given as $blurred, but is $(difference ../r.png ../m.png)"

# With the plane in the wrong place, planar shadows are missing, and the sheet marks that in blue.
count_blue() { convert "$1" -crop +0+400 -fill black +opaque '#1a50f0' -format '%[fx:int(w * h * mean.b)]' info:; }
writes s.png compare "${above[@]}" --frames 1 --plane 0,1,0,-50 --gl 3.3 -o s.png
grep -qE '^planar +10\.[0-9]+% +-?[0-9.]+ ms +[0-9.]+ MB' ../stdout || fail "the table is $(<../stdout)"
grep -qE '^virtual .*left out: .*4\.3' ../stdout || fail "virtual is not left out at GL 3.3"
(($(count_blue ../s.png) > $(count_blue '../a "box"-compare.png') + 3000)) || fail "the sheet marks no false light"

# A wall that just faces away is dark, and planar shadows, which leave it lit, are in error there.
wall=('../a "box".obj' --ground --size 60x60 --eye "0,2,4" --target "0,2,0" --fov 10 --sun "1,-1,0.03")
writes s.png compare "${wall[@]}" --frames 1 --gl 3.3 --json -o s.png
says "$(row planar hard).error_percent > 99 and $(row map hard).error_percent == 0"

printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >../sail.obj
writes s.jpg compare ../sail.obj --size 40x30 --sun 1,-1,0,angle=5 --frames 1 --gl 3.3 --json -o s.jpg
says '[.left_out[].technique] == ["planar", "virtual"] and all(.left_out[]; .reason != "")'
says "$(row volume auto).note == \"no penumbra\""

refused 2 "does not take --technique" compare two-suns --technique map
refused 1 "cannot write" compare two-suns -o nowhere/s.png
