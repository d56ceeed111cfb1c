#!/usr/bin/env bash
# Depth, normals, ids and the camera, for data sets. Usage: data_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# A box of two materials, a card, and the ground.
printf 'newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n' >../two.mtl
{
  printf 'mtllib two.mtl\no box\nusemtl a\n'
  box_obj -1 0 -1 1 2 1 | sed '/^f 3 7/i usemtl b'
  printf 'o card\nv 2 0 -2\nv 4 0 -2\nv 3 3 -2\nf -3 -2 -1\n'
} >../two.obj

has_header() { [[ $(head -c 128 "$1" | tail -c +11) == "{'descr': '$2', 'fortran_order': False, 'shape': ($3)}"* ]]; }
values() { od -An -v -j128 "${@:2}" "$1"; }

for lens in --fov=50 --ortho=12 --gl=es3; do
  writes "c.json d.npy i.npy m.png n.npy" render ../two.obj --ground 0 --size 97x64 --eye 3,4,9 --target 0,1,0 \
    $lens --sun 1,-1,0 --filter hard --mask m.png --depth-map d.npy --normal-map n.npy --id-map i.npy \
    --camera-json c.json
  has_header ../d.npy '<f4' '64, 97' || fail "the depth's header is wrong"
  has_header ../n.npy '<f4' '64, 97, 3' || fail "the normals' header is wrong"
  has_header ../i.npy '<i4' '64, 97' || fail "the ids' header is wrong"

  # Each pixel is taken back into the scene through the camera's matrices. There it must lie on its
  # object, and the ground must be dark just where the box shades it.
  camera=$(jq -r '[.projection, .intrinsics, .world_from_camera] | flatten | join(" ")' ../c.json)
  paste <(values ../d.npy -tf4 -w4) <(values ../n.npy -tf4 -w12) <(values ../i.npy -td4 -w4) \
    <(convert ../m.png -depth 8 gray:- | od -An -v -tu1 -w1) | awk -v camera="$camera" '
    function abs(a) { return a < 0 ? -a : a }
    function near(a, b) { return abs(a - b) < 0.003 }
    BEGIN { split(camera, c) }
    {
      scale = c[1] == "perspective" ? $1 : 1
      u = ((NR - 1) % 97 - c[4]) / c[2] * scale
      v = (int((NR - 1) / 97) - c[7]) / c[6] * scale
      for (i = 0; i < 3; i++) p[i] = c[11 + 4 * i] * u + c[12 + 4 * i] * v + c[13 + 4 * i] * $1 + c[14 + 4 * i]
      seen[$5]++
      if ($5 == 0) right = $1 == 0 && $2 $3 $4 == "000" && $6 == 255
      if ($5 == 1) right = near(p[0] * $2 + (p[1] - 1) * $3 + p[2] * $4, 1)
      if ($5 == 2) right = near(p[2], -2) && near($4, 1)
      if ($5 == 3) right = abs(p[1]) < 1e-4 * $1 + 0.001 && near($3, 1) && ($6 == 0) == (abs(p[0] - 1) < 2 && abs(p[2]) < 1)
      wrong += !right || $5 > 3
    }
    END { exit wrong > 1 || NR != 97 * 64 || !seen[1] || !seen[2] || !seen[3] }' || fail "with $lens, the maps do not line up"
done

turn=(render ../two.obj "${small[@]}" --turntable 1 --fps 2 --frames all --id-map 'i#.npy' --camera-json 'c#.json')
writes "c0.json c1.json i0.npy i1.npy" "${turn[@]}"
cmp -s ../c0.json ../c1.json && fail "the camera does not follow the turntable"
cp ../c0.json ../i0.npy ../c1.json .
writes "c0.json c1.json i0.npy i1.npy" "${turn[@]}" --skip-existing

refused 2 ".npy" render ../two.obj --depth-map d.png
refused 2 "every frame" "${turn[@]}" --depth-map d.npy
refused 1 "different names" render ../two.obj --depth-map a.npy --id-map a.npy
refused 1 "cannot write" render ../two.obj --mask m.png --camera-json nowhere/c.json
