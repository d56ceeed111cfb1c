#!/usr/bin/env bash
# Real files, as people save and damage them. Usage: files_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# has FILE TEXT: `info` prints a line that starts so.
has() {
  "$gnomon" info "$samples/$1" >../stdout 2>../stderr || fail "$1: $(<../stderr)"
  tr -s ' ' <../stdout | grep -q "^$2" || fail "$1 has no \"$2\" in $(<../stdout)"
}

for file in OBJ/WusonOBJ.obj PLY/Wuson.ply STL/Wuson.stl; do has $file "triangles 3732"; done
for file in Collada/duck.{dae,zae} glTF2/BoxTextured-glTF{,-Embedded}/BoxTextured.gltf \
  glTF2/BoxTextured-glTF-Binary/BoxTextured.glb FBX/embedded_ascii/box.FBX; do
  has "$file" "textures 1"
done
has Collada/duck.dae "lights 1"
has Collada/duck.dae "camera 0 camera1"
has Collada/library_animation_clips.dae "animation 1 0.833 s"
has FBX/huesitos.fbx "animation 0"
has OBJ/box_UTF16BE.obj "triangles 12"
has PLY/cube_binary.ply "triangles 12"
has glTF2/draco/2CylinderEngine.gltf "$("$gnomon" info "$samples/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb" | tr -s ' ' | grep objects)"
has IFC/AC14-FZK-Haus.ifc "bounds .* to 15,6.3[0-9]*,3$"
has 3MF/box.3mf "bounds 0,0,-20 to 10,30,0$"
writes a.png render "$samples/3MF/box.3mf" "${small[@]}" -o a.png
writes b.png render "$samples/3MF/box.3mf" "${small[@]}" --z-up -o b.png
cmp ../a.png ../b.png || fail "--z-up lays a 3MF file on its side"
has FBX/spider.fbx "textures 0"
grep -q "warning: the texture .*drkwood2.jpg is missing" ../stderr || fail "a missing texture gave no warning"

box_obj 500000.1 0 4000000.1 500009.1 6 4000012.1 >../surveyed.obj
[[ $("$gnomon" info ../surveyed.obj 2>&1) == *"rounded by"* ]] || fail "coarse vertices gave no warning"

# same_as FILE OTHER
same_as() {
  [[ $("$gnomon" info "$2" 2>&1) == "$("$gnomon" info "$1" 2>&1)" ]] ||
    fail "$2, made from $1, gives $("$gnomon" info "$2" 2>&1)"
}

folder="../Mødel 模型 100%25 #1"
mkdir "$folder"
cp "$samples"/OBJ/{spider.mtl,*.jpg} "$samples/Collada/duckCM.tga" "$folder"
for file in OBJ/spider.obj PLY/cube.ply STL/Spider_ascii.stl Collada/duck.dae FBX/cubes_with_names.fbx \
  glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf IFC/AC14-FZK-Haus.ifc; do
  extension=${file##*.}
  saved="$folder/é v1.2 (final).${extension^^}"
  { printf '\xEF\xBB\xBF' && sed 's/\r*$/\r/' "$samples/$file"; } >"$saved"
  same_as "$samples/$file" "$saved"
done

# resaved FILE COMMAND...
resaved() {
  "${@:2}" <"$samples/$1" >"../resaved.${1##*.}"
  same_as "$samples/$1" "../resaved.${1##*.}"
}

resaved OBJ/box.obj sed '/^f 2/s/^/ \t/'
resaved OBJ/box.obj sed -E 's/^([vf] [^\r]*)/\1 # a note/'
resaved OBJ/box.obj sed -E 's/^(f [0-9]+) /\1\\\r\n  /'
resaved OBJ/box.obj sed '/^v/s/\./,/g'
resaved OBJ/box.obj sed -E 's/^v [^\r]*/& 1 0 0 1/'
resaved STL/sphereWithHole.stl sed '1s/^/\r\n\n/'
resaved STL/sphereWithHole.stl tr '[:lower:]' '[:upper:]'
resaved PLY/cube.ply tr -s '\r\n' '\r'

# textured OBJ-LINES MTL-LINES: the box has its texture, with no warning.
textured() {
  { printf '%b\n' "$1" && box_obj 0 0 0 1 1 1; } >"$folder/box.obj"
  printf '%b' "$2" >"$folder/a b.mtl"
  [[ $("$gnomon" info "$folder/box.obj" 2>&1) == "triangles  12"*"textures   1"* ]] ||
    fail "$1 with $2 gives $("$gnomon" info "$folder/box.obj" 2>&1)"
}

echo 'newmtl other' >"$folder/other.mtl"
textured 'mtllib a b.mtl \r\nusemtl m \r' '  newmtl m\n  map_Kd duckCM.tga '
textured 'mtllib "a b.mtl" # a note\nusemtl m # a note' 'newmtl m\rmap_Kd "duckCM.tga" # a note'
textured 'mtllib other.mtl a b.mtl\nusemtl m #1' 'newmtl m #1\nmap_Kd duckCM.tga\nnewmtl m #2\nKd 1 0 0'
{ echo 'mtllib lost.mtl other.mtl' && box_obj 0 0 0 1 1 1; } >"$folder/box.obj"
[[ $("$gnomon" info "$folder/box.obj" 2>&1) == *"lost.mtl is missing"* ]] || fail "missing materials gave no warning"

# A model from Windows, whose textures lie in folders that are named in another case.
mkdir -p ../windows/Maps
cp "$samples/Collada/duckCM.tga" "../windows/Maps/Duck Skin.TGA"
printf '\xEF\xBB\xBFnewmtl skin\r\nmap_Kd maps\\duck skin.tga\r\n' >"../windows/My Box.MTL"
{ printf 'mtllib my box.mtl\nusemtl skin\n' && box_obj 0 0 0 1 1 1; } | iconv -t UTF-16 >../windows/box.obj
"$gnomon" info ../windows/box.obj | grep -q "^textures  *1" || fail "a texture from Windows was not found"

# A locale that writes a comma for the decimal point.
localedef -i de_DE -f ISO-8859-1 ../de_DE
writes a.png render "$samples/Collada/duck.dae" "${small[@]}" --sun 0.5,-1,0.25 -o a.png
env LOCPATH="$work" LC_ALL=de_DE \
  "$gnomon" render "$samples/Collada/duck.dae" "${small[@]}" --sun 0.5,-1,0.25 -o ../b.png
cmp ../a.png ../b.png || fail "the locale changes the picture"

# ends_well FILE: it is read, or refused in a line that names it.
ends_well() {
  local status=0
  "$gnomon" info "$1" >../stdout 2>../stderr || status=$?
  [[ $status == 0 || ($status == 1 && $(tail -1 ../stderr) == "gnomon: $1 "*) ]] ||
    fail "$1, made from $file, gave status $status and $(<../stderr)"
}

RANDOM=1
for file in glTF2/BoxTextured-glTF-Binary/BoxTextured.glb glTF2/simple_skin/simple_skin.gltf \
  STL/Spider_{ascii,binary}.stl PLY/{Wuson,cube_binary}.ply FBX/{huesitos,cubes_with_names}.fbx \
  Collada/duck.dae OBJ/box.obj 3MF/box.3mf IFC/AC14-FZK-Haus.ifc; do
  size=$(stat -c %s "$samples/$file")
  damaged=../damaged.${file##*.}
  for percent in 3 50 90; do
    head -c $((size * percent / 100)) "$samples/$file" >"$damaged"
    ends_well "$damaged"
    [[ $file == OBJ/* || ! -s ../stdout ]] || fail "$percent% of $file was taken for a whole file"
  done
  for _ in 1 2 3 4; do
    cp "$samples/$file" "$damaged"
    printf '9\xFF9\x7F' | dd of="$damaged" bs=1 seek=$(((RANDOM * 32768 + RANDOM) % size)) conv=notrunc status=none
    ends_well "$damaged"
  done
done

printf 'ply\nformat ascii 1.0\nelement face 50000001\nproperty list uchar int vertex_index\nend_header\n' >../vast.ply
printf 'v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n' >../flat.obj
echo '<!DOCTYPE html><title>Not found</title>' >../page.glb
printf 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n' >../pointer.fbx
refused 1 "limit of 50000000 triangles" render ../vast.ply
refused 1 "no visible triangles" render ../flat.obj
refused 1 "no visible triangles" render "$samples/PLY/points.ply"
head -c 84 /dev/zero >../nothing.stl
refused 1 "no triangles" render ../nothing.stl
refused 1 "damaged" render ../page.glb
refused 1 "Git LFS" render ../pointer.fbx
refused 1 "not a file" render "$folder"
refused 1 "BoxTextured0.bin" render "$samples/glTF2/MissingBin/BoxTextured.gltf"
refused 1 "glTF 1.0" render "$samples/glTF/BoxTextured-glTF-Binary/BoxTextured.glb"
refused 1 "own ancestor" render "$samples/glTF2/RecursiveNodes/RecursiveNodes.gltf"
refused 1 "missing vertex" render "$samples/glTF2/IndexOutOfRange/IndexOutOfRange.gltf"
