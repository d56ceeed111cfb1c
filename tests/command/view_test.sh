#!/usr/bin/env bash
# The viewer, under real key and mouse events. Usage: view_test.sh PATH-TO-GNOMON PATH-TO-DROP
[[ -n ${IN_XVFB:-} ]] ||
  IN_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 800x600x24 -noreset' "$0" "$@"
drop=$(realpath "$2")
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
unset WAYLAND_DISPLAY
viewer=
trap '[[ -z $viewer ]] || kill "$viewer"; rm -rf "$work"' EXIT

# open ARGUMENT...
open() {
  "$gnomon" view "$@" >../printed 2>../said &
  viewer=$!
  window=$(timeout 120 xdotool search --sync --onlyvisible --name ' - gnomon$') || fail "no window: $(<../said)"
  xdotool windowmove "$window" 0 0 windowfocus "$window" mousemove 60 60
}

close() {
  xdotool key Escape
  wait "$viewer" || fail "the viewer ended with status $?: $(<../said)"
  viewer=
}

has_printed() { (($(grep -c '^gnomon render' ../printed) >= $1)); }

# after XDOTOOL-COMMAND...: sets `now` to the render command that the viewer then prints.
after() {
  local count
  count=$(grep -c '^gnomon render' ../printed || true)
  (($# == 0)) || xdotool "$@"
  xdotool key Return
  eventually has_printed $((count + 1))
  before=${now:-} now="$(tail -1 ../printed) "
}

shows() { [[ $now == *" $1"* ]] || fail "no \"$1\" in $now"; }
lacks() { [[ $now != *" $1"* ]] || fail "\"$1\" is still in $now"; }
value() { sed -E "s/.* --$1 ([^ ]+).*/\\1/" <<<"$2"; }

# changed FLAG...: of the eye, the target and the sun, just these.
changed() {
  local flag found=()
  for flag in eye target sun; do
    [[ $(value $flag "$before") == "$(value $flag "$now")" ]] || found+=("$flag")
  done
  [[ ${found[*]} == "$*" ]] || fail "\"${found[*]}\" changed, not \"$*\", from $before to $now"
}

drag() { after mousemove 60 60 "${@:2}" mousedown "$1" mousemove 80 70 mouseup "$1" keyup shift keyup ctrl; }
capture() { import -window "$window" "$1"; }
looks_like() { capture ../screen.png && alike ../screen.png "$1" "$2"; }
looks_unlike() { ! looks_like "$@"; }

# render_printed ARGUMENT...
render_printed() { eval "\"\$gnomon\" ${now#gnomon }" '"$@"'; }

box_obj -1 0 -1 1 3 1 >"../it's a box.obj"
open "../it's a box.obj" --ground --size 160x120
after
shows "--size 160x120 --ground"

drag 1 && changed eye
drag 1 keydown shift && changed eye target
drag 2 && changed eye target
drag 1 keydown ctrl && changed target
drag 3 && changed sun
after click 5 && changed eye
has_flown() { after && [[ $(value target "$now") != "$(value target "$before")" ]]; }
for key in w a s d q e; do
  xdotool key $key
  eventually has_flown
done
after key c

for technique in map volume planar exact virtual reference; do
  after key t && shows "--technique $technique"
done
after key T && shows "--technique virtual"
after key p && shows "--path lookup"
after key p && lacks --path
number=0
for view in volumes rays cascades atlas penumbra pages; do
  after key $((++number)) && shows "--debug $view"
done
after key 0 && lacks --debug
for filter in hard pcf pcss evsm; do
  after key f && shows "--filter $filter"
done
after key f t t && lacks --filter && lacks --technique
after key plus plus plus
[[ $now == *,angle=2,* ]] || fail "three steps softer gave $now"
after key minus minus minus
[[ $now != *angle* ]] || fail "three steps harder gave $now"

# The screen, the saved picture and the printed command agree.
render_printed -o ../rendered.png
eventually looks_unlike ../rendered.png 10
xdotool key h h
eventually looks_like ../rendered.png 1.5
after key x
alike "it's a box-1.png" ../rendered.png 0.05 || fail "the saved picture is not the printed command's"
after key x
[[ -f "it's a box-2.png" ]] || fail "a second picture was not saved beside the first"
rm ./*.png
close

# Planar shadows on the wrong plane are missing, so only the reference has the one on the right.
shadow_shows() { capture ../screen.png && holds "$(convert ../screen.png -format '%[fx:p{150,70}.g]' info:) < 0.6"; }
shadow_is_gone() { ! shadow_shows; }
open "../it's a box.obj" --ground --size 200x100 --eye 0,9,0 --target 0,0,0 --ortho 4 --sun 1,-1,0 \
  --technique planar --plane 0,1,0,-50
xdotool key h h
eventually shadow_is_gone
xdotool key r
eventually shadow_shows
xdotool mousemove 100 50 mousedown 1 mousemove 195 50 mouseup 1
eventually shadow_is_gone
after key r && shows "--eye 0,9,0 --target 0,0,0"

for size in 1x1 33x500 700x9; do
  xdotool windowsize --sync "$window" "${size%x*}" "${size#*x}" key h
  has_size() { after && [[ $now == *" --size $size "* ]]; }
  eventually has_size
done
xdotool windowsize --sync "$window" 160 120

echo nonsense >../damaged.glb
"$drop" "$window" "file://$work/damaged.glb"
after && shows "'../it'"
grep -q "damaged.glb is damaged" ../said || fail "a damaged file was dropped without a word"
cp "$samples/glTF2/simple_skin/simple_skin.gltf" "../bent é.gltf"
"$drop" "$window" "file://$work/bent%20%C3%A9.gltf"
after && shows "'$work/bent é.gltf'" && lacks --time
after key period period period && shows "--time 0.1 "
after key comma && shows "--time 0.066"
after key space
has_played() { after && [[ $now != *"--time 0.066"* ]]; }
eventually has_played
after key space
after
[[ $now == "$before" ]] || fail "it plays on when paused"
after key g && lacks --ground
after key u && shows --z-up
close

open "../it's a box.obj" --ground -1 --size 160x120 --place 48.21,16.37 --date 2026-06-21T23:45+02:00 --north 10
after key bracketright && shows "--ground -1" && shows "--place 48.21,16.37 --date 2026-06-22T00:00+02:00 --north 10"
after key bracketleft bracketleft braceright && shows "--date 2026-06-28T23:30+02:00"
drag 3 && lacks --date && shows --sun
after key braceleft && shows "--date 2026-06-21T23:30+02:00" && lacks --sun
close

# At twice the density, the window and its text are twice as large.
panel_width() { capture ../screen.png && convert ../screen.png -crop x1+0+20 -threshold 40% -format '%[fx:round(w * (1 - mean))]' info:; }
has_panel() { width=$(panel_width) && ((width > 100 && width < $1)); }
measure_panel() {
  open "../it's a box.obj" --size 380x200 --eye 0,1,9 --target 0,1,20 --technique planar --plane 0,1,0,0
  after key h && shows "--size $1"
  eventually has_panel "${1%x*}"
  close
}
measure_panel 380x200
usual=$width
xprop -root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'
measure_panel 760x400
holds "$width > 1.7 * $usual" || fail "the panel is $width pixels wide at twice the density, and else $usual"

refused 1 "No such file" view ../missing.glb
DISPLAY='' refused 1 "gnomon render" view two-suns
