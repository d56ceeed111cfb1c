#!/usr/bin/env bash
# Framing, --ground, --transparent, --z-up and --camera. Usage: staging_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

box_obj -1 0 -1 1 3 1 >../upright.obj
box_obj -1 -1 0 1 1 3 >../cad.obj
box_obj 0.999 0 -0.001 1.001 0.003 0.001 >../tiny.obj
box_obj -100 0 -1 100 1 1 >../long.obj

# pixel PICTURE X Y CHANNEL: from 0 to 1.
pixel() { convert "$1" -format "%[fx:p{$2,$3}.$4]" info:; }

# With its shadow, a model fills the picture one way, and is cut off nowhere.
for model in upright tiny long; do
  for size in 96x64 48x96; do
    writes p.png render ../$model.obj --size $size --transparent -o p.png
    IFS='x+' read -r width height left top < <(convert ../p.png -alpha extract -threshold 15% -format '%@\n' info:)
    ((left > 0 && top > 0 && left + width < ${size%x*} && top + height < ${size#*x})) ||
      fail "$model is cut off at $size"
    holds "$width > 0.75 * ${size%x*} || $height > 0.75 * ${size#*x}" || fail "$model is small at $size"
  done
done

# From above, ten pixels a unit: the box is in the middle, and shades the floor from x = 1 to 4.
above=(--size 100x60 --eye "0,9,0" --target "0,0,0" --ortho 6 --sun "1,-1,0" --filter hard)
writes m.png render ../upright.obj "${above[@]}" --mask m.png
[[ $(pixel ../m.png 75 30 r) == 1 ]] || fail "there is a shadow with no floor"
writes "m.png p.png" render ../upright.obj "${above[@]}" --ground --mask m.png -o p.png
shaded=$(convert ../m.png -format '%[fx:w * h * (1 - mean)]' info:)
holds "$shaded >= 600 && $shaded <= 620" || fail "the ground has $shaded pixels of shadow, not 600"
[[ $(identify -format '%[opaque]' ../p.png) == [tT]rue ]] || fail "a plain picture is not opaque"

# --ground takes a height, but not the scene's name.
for case in "--ground 1/400" "--ground -0.5/700" "--ground=2/200" "--ground/600"; do
  # shellcheck disable=SC2086
  writes m.png render ${case%/*} ../upright.obj "${above[@]}" --mask m.png
  shaded=$(convert ../m.png -format '%[fx:w * h * (1 - mean)]' info:)
  holds "($shaded - ${case#*/}) ^ 2 <= 20 ^ 2" || fail "${case%/*} has $shaded pixels of shadow"
done

writes t.png render ../upright.obj "${above[@]}" --transparent -o t.png
[[ $(pixel ../t.png 50 30 a) == 1 ]] || fail "the model is not solid"
[[ $(pixel ../t.png 10 30 a) == 0 ]] || fail "the lit floor is not clear"
[[ $(pixel ../t.png 75 30 r) == 0 ]] || fail "the caught shadow is not black"
kept="$(pixel ../p.png 75 30 g) / $(pixel ../p.png 10 30 g)"
holds "(1 - $(pixel ../t.png 75 30 a) - $kept) ^ 2 < 0.05 ^ 2" ||
  fail "the caught shadow is not as dark as the floor's"

writes a.png render ../upright.obj "${small[@]}" --ground -o a.png
writes b.png render ../cad.obj "${small[@]}" --ground --z-up -o b.png
writes c.png render ../cad.obj "${small[@]}" --ground -o c.png
alike ../a.png ../b.png 0.05 || fail "--z-up does not turn a file upright"
alike ../a.png ../c.png 1 && fail "a file on its side looks upright"

cameras=$samples/glTF2/cameras/Cameras.gltf
writes a.png render "$cameras" "${small[@]}" -o a.png
writes b.png render "$cameras" "${small[@]}" --eye 0.5,0.5,3 --target 0.5,0.5,0 --fov 40.107 -o b.png
alike ../a.png ../b.png 0.05 || fail "the file's first camera is not used as it is written"
writes a.png render "$cameras" "${small[@]}" --camera 1 -o a.png
writes b.png render "$cameras" "${small[@]}" --eye 0.5,0.5,3 --target 0.5,0.5,0 --ortho 2 -o b.png
alike ../a.png ../b.png 0.05 || fail "--camera 1 is not the orthographic one"
writes a.png render "$samples/Collada/duck.dae" "${small[@]}" --camera CAMERA1 -o a.png

refused 1 '0 or "camera1"' render "$samples/Collada/duck.dae" --camera front
refused 1 "has no cameras" render ../cad.obj --camera 0
refused 2 "contradict" render "$cameras" --camera 0 --eye 1,2,3
refused 2 "JPEG" render ../cad.obj --transparent -o p.jpg
