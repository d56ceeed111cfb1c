#!/usr/bin/env bash
# Flags, output files and complaints. Usage: command_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

printf 'v -1 1 0\nv 1 1 0\nv 0 1 1\nv -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 2 3\nf 4 5 6\n' >"../my model.obj"
printf 'v 0 0 0\nv 1 0 0\nv 2 1 0\nl 1 2 3\n' >../lines.obj
printf 'v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n' >../nan.obj
printf 'glTF\2\0\0\0 cut short' >../damaged.glb
printf '{"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_unheard_of"]}' >../packed.gltf
: >../empty.glb

writes "my model.png" render "../my model.obj" "${small[@]}"
writes "m-0.png m-1.png" render two-suns "${small[@]}" --mask m.png
cmp -s ../m-0.png ../m-1.png && fail "two suns have one mask"
writes "m.png p.jpg" render "../my model.obj" "${small[@]}" --mask m.png -o p.jpg --technique reference
writes "a.png" render two-suns "${small[@]}" --sun 1,-2,1,color=ffcc00 --filter hard -o a.png
writes "b.png" render two-suns "--size=96 X 64" --sun " +1, -2.0, 1e0 , Color=#FFCC00" --filter HARD -o b.png
cmp ../a.png ../b.png || fail "the same flags, typed otherwise, gave another picture"
for sun in "1 -2 1 colour=ffcc00" "(1; −2; 1), Colour = ffcc00"; do
  writes "b.png" render two-suns "${small[@]}" --sun "$sun" --filter hard -o b.png
  cmp ../a.png ../b.png || fail "--sun $sun gave another picture"
done

for technique in map volume planar exact virtual; do
  writes "m.png" bench "../my model.obj" "${small[@]}" --frames 1 --technique $technique --json --mask m.png
  grep -q "\"technique\":\"$technique\"" ../stdout || fail "bench does not report $technique"
done

writes "m.png" bench "../my model.obj" "${small[@]}" --frames 1 --technique map --passes --json --mask m.png
jq --exit-status '[.passes[].name] | index("static casters") < index("masks")' ../stdout >/dev/null ||
  fail "the passes are $(<../stdout)"

# A plainer host gets the same shadows.
plain=(render two-suns --size 320x200 --sun "1,-1,0.5" --technique map --filter hard --mask m.png)
writes "m.png" "${plain[@]}"
mv ../m.png ../best.png
for flag in --normals=depth --depth=16; do
  writes "m.png" "${plain[@]}" $flag
  changed=$(compare -metric AE ../best.png ../m.png null: 2>&1 || true)
  holds "$changed < 64" || fail "$flag changed $changed pixels"
done

writes "v.png" render two-suns "${small[@]}" --debug volumes --volume-method zfail -o v.png

for motion in light camera object none; do
  writes "m.png" bench "../my model.obj" "${small[@]}" --frames 2 --motion $motion --json --mask m.png
  for key in renderer frame_ms base_ms shadow_ms memory_mb; do
    grep -q "^{.*\"$key\":.*}$" ../stdout || fail "bench printed no $key"
  done
done
[[ $("$gnomon" info) == *two-suns* ]] || fail "info lists no built-in scene"
[[ $("$gnomon" info "../my model.obj") == "triangles  2"* ]] || fail "info miscounts"
[[ $("$gnomon" render --help) == *Examples:* ]] || fail "the help has no examples"

refused 1 "No such file" render ../missing.glb
refused 1 "is empty" render ../empty.glb
refused 1 "damaged" render ../damaged.glb
refused 1 "no visible triangles" render ../lines.obj
refused 1 "not a number" render ../nan.obj
refused 1 "EXT_unheard_of" render ../packed.gltf
refused 2 "limit" render two-suns --size 99999x10
refused 1 "cannot write" render two-suns -o nowhere/p.png
refused 1 "cannot write" render two-suns -o p.png --mask nowhere/m.png
refused 1 "No space" render two-suns "${small[@]}" -o /dev/full
refused 1 "--device 99" render two-suns --device 99
__EGL_VENDOR_LIBRARY_FILENAMES=none refused 1 "no EGL driver" render two-suns
refused 2 "not a command" draw two-suns
refused 2 "no scene" render
refused 2 "--bias" render two-suns --bias 0.005
refused 2 "does not take --motion" render two-suns --motion light
refused 2 "finite" render two-suns --eye 1,nan,3
refused 2 "not zero" render two-suns --sun 0,0,0
refused 2 "3 finite numbers" render two-suns --sun "1 -1 0,5"
refused 2 "3 finite numbers" render two-suns --eye "1,5 2"
refused 2 "not zero" render two-suns --plane 0,0,0,1
refused 2 "--technique exact" render two-suns --debug rays --technique map
refused 1 "different names" render two-suns -o m-1.png --mask m.png
refused 2 ".png" render two-suns --mask m.jpg
refused 2 "cone" render two-suns --spot 0,5,0,0,-1,0,0
refused 2 "options among" render two-suns --sun 0,-1,0,radius=2
refused 2 "choose from" render two-suns --technique magic
refused 2 "same point" render two-suns --eye 1,1,1 --target 1,1,1
refused 2 "--size" render two-suns --size 0x10
