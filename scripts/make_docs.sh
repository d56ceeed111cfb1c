#!/usr/bin/env bash
# Makes the docs' pictures and generated pages, from a finished build. Run it as `./dev docs`.
# It prints the figures for the README's close-up.
set -euo pipefail

pictures=docs/pictures
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build/tests/api_test --diagnostics-page >docs/diagnostics.md

one_sun=(two-suns --size 960x540 --sun "0.75,-0.7,0.22")
build/gnomon render two-suns -o $pictures/two-suns.jpg
build/gnomon render town --size 960x540 --technique map -o $pictures/map.jpg
build/gnomon render "${one_sun[@]}" --debug volumes -o $pictures/volume.jpg
build/gnomon render "${one_sun[@]}" --technique planar -o $pictures/planar.jpg
build/gnomon render "${one_sun[@]}" --debug rays -o $pictures/exact.jpg

for technique in reference map exact; do
  times=$(build/gnomon bench town --technique $technique --filter hard --mask "$work/whole.png" | grep shadow_ms)
  crop=$pictures/close-up-$technique.png
  convert "$work/whole.png" -crop 120x80+400+210 +repage -scale 300% -strip "$crop"
  error=$(convert "$crop" $pictures/close-up-reference.png -compose difference -composite \
    -format '%[fx:100 * mean]' info:)
  echo "$technique: error $error%, $times"
done
