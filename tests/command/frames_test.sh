#!/usr/bin/env bash
# Animation, and jobs of many frames. Usage: frames_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

skinned=$samples/glTF2/simple_skin/simple_skin.gltf
morphed=$samples/glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf
moved=$samples/Collada/box_nested_animation.dae
box_obj 0 0 0 1 3 2 >../box.obj

# The library follows each kind of animation from frame to frame.
for model in "$skinned" "$morphed" "$moved"; do
  film=(render "$model" --size 120x90 --ground --sun "1,-1.5,0.4" --filter hard --frames 0-2 --fps 1.5)
  writes "r0.png r1.png r2.png" "${film[@]}" --technique reference -o 'r#.png'
  alike ../r0.png ../r2.png 0.3 && fail "$model does not move"
  for technique in map exact volume virtual; do
    writes "m0.png m1.png m2.png" "${film[@]}" --technique $technique -o 'm#.png'
    for frame in 0 1 2; do
      alike ../m$frame.png ../r$frame.png 0.06 || fail "$technique is wrong in frame $frame of $model"
    done
  done
done

# bench plays the animation up to the time given, and so has casters to draw in every frame.
timed=(bench "$skinned" "${small[@]}" --ground --time 0.7 --frames 2 --json --mask m.png)
writes "m.png" "${timed[@]}" --technique map --motion none
grep -q '"triangles":0,' ../stdout || fail "a skin at rest is drawn again"
mv ../m.png ../still.png
writes "m.png" "${timed[@]}" --technique map --motion animation
grep -q '"triangles":[1-9]' ../stdout || fail "--motion animation moves nothing"
alike ../m.png ../still.png 0.05 || fail "--motion animation ends at another time"
refused 1 "none to play" bench two-suns "${small[@]}" --motion animation

# A frame is the same however the range is split.
film=(render "$skinned" "${small[@]}" --ground --turntable 3 --sun-orbit 5 --technique map --fps 2)
writes "f-000.png f-001.png f-002.png" "${film[@]}" --frames 0-2 -o 'f-###.png'
writes "g02.png" "${film[@]}" --frames 2-2 -o 'g%02d.png'
writes "t.png" "${film[@]}" --time 1 -o t.png
cmp ../f-002.png ../g02.png || fail "a frame depends on those before it"
cmp ../f-002.png ../t.png || fail "--time gives another picture than its frame"

cp ../f-000.png ../f-002.png .
echo finished >f-000.png
mv ../f-001.png ../wanted.png
writes "f-000.png f-001.png f-002.png" "${film[@]}" --frames 0-2 -o 'f-###.png' --skip-existing
[[ $(<../f-000.png) == finished ]] || fail "--skip-existing drew a frame again"
cmp ../f-001.png ../wanted.png || fail "--skip-existing changed a missing frame"

# A quarter of the way round is the same as those flags, turned.
still=(render ../box.obj "${small[@]}" --ground --target "0,0,0" --filter hard)
writes a.png "${still[@]}" --eye 0,6,9 --sun 1,-1,0 --sun-orbit 4 --time 1 --mask a.png
writes b.png "${still[@]}" --eye 0,6,9 --sun 0,-1,1 --mask b.png
alike ../a.png ../b.png 0.05 || fail "--sun-orbit does not turn the sun"
writes a.png "${still[@]}" --eye 0,6,9 --sun 1,-1,0 --turntable 4 --time 1 --mask a.png
writes b.png "${still[@]}" --eye -9,6,0 --sun 0,-1,1 --mask b.png
alike ../a.png ../b.png 0.05 || fail "--turntable does not turn the model under its lights"
writes "box-0000.png box-0001.png" render ../box.obj "${small[@]}" --turntable 1 --fps 2 --frames all

# Progress shows on a terminal. Ctrl-C there leaves only whole files.
endless=(render ../box.obj "${small[@]}" --turntable 9 --frames 0-99999 -o '#####.png')
{
  eventually grep -qs "of 100000 frames.*left" ../terminal
  eventually test -f 00001.png
  printf '\3'
} | SHELL=/bin/bash script --quiet --flush --return --command "exec $(printf '%q ' "$gnomon" "${endless[@]}")" \
  ../terminal >/dev/null && fail "an interrupted job reported success"
for file in *; do
  [[ $file == [0-9]*[0-9].png ]] || fail "Ctrl-C left $file"
done
identify -regard-warnings -format '%#' ./* >/dev/null || fail "Ctrl-C left part of a picture"
rm ./*
timeout 3 "$gnomon" "${endless[@]}" 2>../stderr || true
[[ ! -s ../stderr ]] || fail "progress went into a file"
rm -f ./*.png

refused 2 "####" render "$skinned" --frames 0-3 -o one.png
refused 2 "first and a last" render "$skinned" --frames 3
refused 2 "upwards" render "$skinned" --frames 5-3
refused 2 "not negative" render "$skinned" --time -1
refused 2 "--frames all" render ../box.obj --turntable 4
refused 1 "nothing in" render ../box.obj --frames 0-3
refused 1 '0 or "Square"' render "$morphed" --animation Run
