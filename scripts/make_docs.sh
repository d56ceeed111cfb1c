#!/usr/bin/env bash
# Makes the docs' pictures and generated pages, from a finished build. Run it as `./dev docs`.
set -euo pipefail
[[ -n ${IN_XVFB:-} ]] ||
  IN_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$0"

pictures=docs/pictures
models=${GNOMON_MODELS:-../shared/scenes} # Other people's, which docs/gallery.md names.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build/tests/api_test --diagnostics-page >docs/diagnostics.md

one_sun=(two-suns --size 960x540 --sun "0.75,-0.7,0.22")
build/gnomon render two-suns -o $pictures/two-suns.jpg
build/gnomon render town --size 960x540 --technique map -o $pictures/map.jpg
build/gnomon render "${one_sun[@]}" --technique virtual --debug pages -o $pictures/virtual.jpg
build/gnomon render "${one_sun[@]}" --debug volumes -o $pictures/volume.jpg
build/gnomon render "${one_sun[@]}" --technique planar -o $pictures/planar.jpg
build/gnomon render "${one_sun[@]}" --debug rays -o $pictures/exact.jpg

# shoot NAME SCENE [FLAG]...
shoot() { build/gnomon render "$2" --size 960x540 "${@:3}" -o "$pictures/$1.jpg"; }

# credit NAME TEXT: writes it under the picture, so that it travels with every copy.
credit() {
  convert "$pictures/$1.jpg" -gravity south -background white -splice 0x22 -font DejaVu-Sans \
    -pointsize 12 -annotate +0+3 "$2" -quality 90 -strip "$pictures/$1.jpg"
}

# The pause is for the reference's half of the view.
shoot_viewer() {
  env -u WAYLAND_DISPLAY build/gnomon view two-suns --size 1100x620 --technique map &
  local window
  window=$(timeout 60 xdotool search --sync --onlyvisible --name ' - gnomon$')
  xdotool windowmove "$window" 0 0 windowfocus "$window" mousemove 60 60 key r sleep 10
  import -window "$window" -quality 90 "$1"
  xdotool key Escape
  wait
}

shoot soft two-suns --sun 0.75,-0.6,0.22,angle=6,color=fff4e0 --quality high
shoot chapel chapel
shoot still-life still-life
shoot crowd crowd
shoot lamps two-suns --point -1,1.5,-2.6,radius=0.04,color=ffb060,intensity=0.7 \
  --spot 5,5,4,-1,-1.1,-0.7,50,radius=0.15,color=80b0ff
build/gnomon sun-hours town --place 48.21,16.37 --date 2026-10-01..2026-10-31 --north 20 --size 960x540 \
  -o $pictures/sun-hours.jpg
build/gnomon compare two-suns --sun 0.75,-0.7,0.22 --size 640x360 -o "$work/sheet.png" >/dev/null
convert "$work/sheet.png" -resize 1200x -quality 80 -strip $pictures/sheet.jpg
shoot_viewer $pictures/viewer.jpg

if [[ -d $models ]]; then
  shoot sponza "$models/sponza/sponza.gltf" --eye -10,1.8,-0.6 --target 0,3,0.6 --fov 62 \
    --sun 0.3,-1,0.2,angle=0.5,color=fff0d8,intensity=0.9
  credit sponza "Sponza Atrium by Frank Meinl, Crytek. CC BY 3.0"
  build/gnomon render "$models/garden.glb" --size 960x540 --transparent --sun 0.8,-0.9,-0.2,angle=2 \
    -o "$work/garden.png"
  convert -size 960x540 pattern:checkerboard +level 85%,115% "$work/garden.png" -composite \
    -colorspace sRGB $pictures/garden.jpg
  credit garden "Japanese Bridge Garden by kristenlee. CC BY 4.0"
  build/gnomon render "$models/models/Fox/Fox.gltf" --size 320x240 --ground --animation Run \
    --fps 4 --frames 0-2 -o "$work/fox-#.png"
  convert "$work"/fox-?.png +append $pictures/fox.jpg
  credit fox "Fox by PixelMannen (CC0), animated by tomkranis, converted by @AsoboStudio and @scurest. CC BY 4.0"
else
  echo "There is no $models, so the pictures of other people's models are left as they are." >&2
fi

for technique in reference map exact; do
  build/gnomon render town --backend gl --technique $technique --normals depth --depth 24 --mask "$work/whole.png"
  convert "$work/whole.png" -crop 120x80+400+210 +repage -scale 300% -strip $pictures/close-up-$technique.png
done
