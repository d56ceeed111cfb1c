#!/usr/bin/env bash
# --place, --date and --north. Usage: sun_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# sun_is PLACE DATE AZIMUTH ELEVATION
sun_is() {
  "$gnomon" info --place "$1" --date "$2" --json >../stdout
  jq --exit-status "(.sun_azimuth - $3 | fabs) < 0.02 and (.sun_elevation - $4 | fabs) < 0.02 and
    .sun_below_horizon == ($4 < 0)" ../stdout >/dev/null || fail "the sun at $1 on $2 is $(<../stdout)"
}

# The example of Reda and Andreas, "Solar Position Algorithm for Solar Radiation Applications", NREL.
sun_is 39.742476,-105.1786 2003-10-17T12:30:30-07:00 194.34024 39.88838

# From spa_python of pvlib 0.16.1. Refraction lifts the low ones by a quarter of a degree.
sun_is 48.21,16.37 2026-06-21T14:00+02:00 212.641 62.203
sun_is -33.87,151.21 2026-12-21T06:00+11:00 116.591 2.956
sun_is 69.65,18.96 2026-06-22T00:45+02:00 359.753 3.308
sun_is 27.72,85.32 1975-03-20T17:58+05:45 268.182 3.060
sun_is -0.18,-78.47 2080-02-29T09:00-05:00 99.375 38.130
sun_is 51.48,0 2026-12-21T23:00Z 332.688 -59.794

for place in "-33.87, 151.21" "−33.87 151.21" "(-33.87, 151.21)" "33.87° S, 151.21° E" "S33.87 E151.21" \
  "151.21e,33.87s" "33°52'12\"S 151°12'36\"E" "-33°52.2′;151°12.6′"; do
  sun_is "$place" 2026-12-21T06:00+11:00 116.591 2.956
done
for date in "2026-06-21 14:00:00 +0200" 2026-06-21t12:00:00.000z "2026/6/21 14:00 UTC+2" \
  2026-06-21T02:30-09:30 "2026-06-21 12:00 GMT" 2026-06-22T01:00+13; do
  sun_is 48.21,16.37 "$date" 212.641 62.203
done

# The sun is 32' 32" wide at perihelion, and 31' 28" at aphelion.
for case in 01-03/0.5422 07-06/0.5244; do
  size=$("$gnomon" info --place 0,0 --date "2026-${case%/*}T12:00Z" --json | jq .sun_diameter)
  holds "($size - ${case#*/}) ^ 2 < 0.001 ^ 2" || fail "the sun is $size degrees wide on ${case%/*}"
done

# Seen from above with north at the top, the tip of a post's shadow is where the angles put it.
box_obj -0.2 0 -0.2 0.2 8 0.2 >../post.obj
box_obj -0.2 -0.2 0 0.2 0.2 8 >../cad.obj
vienna=(--place "48.21,16.37" --date 2026-06-21T14:00+02:00)
above=(--ground --size 120x120 --eye "0,20,0" --target "0,0,0" --ortho 12 --mask m.png)
shadow_bounds() { convert ../m.png -negate -threshold 50% -format '%@' info:; }
writes m.png render ../post.obj "${above[@]}" "${vienna[@]}"
[[ $(shadow_bounds) == 2[67]x3[6-9]+5[89]+2[23] ]] || fail "the shadow's bounds are $(shadow_bounds)"
(($(identify -format %k ../m.png) > 2)) || fail "the real sun has no penumbra"
mv ../m.png ../north.png
writes m.png render ../cad.obj --z-up "${above[@]}" "${vienna[@]}"
alike ../m.png ../north.png 0.01 || fail "--z-up turns the sun"
writes m.png render ../post.obj "${above[@]}" "${vienna[@]}" --north 90
convert ../north.png -rotate 90 ../turned.png
alike ../m.png ../turned.png 0.05 || fail "--north 90 does not turn the shadow clockwise"

writes "m-0.png m-1.png" render ../post.obj "${above[@]}" "${vienna[@]}" --point 3,3,3
alike ../m-0.png ../north.png 0.01 || fail "the real sun is not the first light"
writes m.png bench ../post.obj "${above[@]}" "${vienna[@]}" --frames 1
alike ../m.png ../north.png 0.05 || fail "bench has another sun"

night=(--place "48.21,16.37" --date 2026-06-21T23:00+02:00)
for command in render bench compare; do refused 1 "below the horizon" $command two-suns "${night[@]}"; done
[[ $("$gnomon" info "${night[@]}") == *"below the horizon"* ]] || fail "info does not tell of the night"
refused 2 "no offset from UTC" render two-suns --place 48,16 --date 2026-06-21T14:00
refused 2 "a time" render two-suns --place 48,16 --date 2026-06-21
refused 2 "24-hour" info --place 48,16 --date "2026-06-21 2:00 PM Z"
refused 2 "hours and minutes" info --place 48,16 --date "2026-06-21 14:00 CEST"
refused 2 "in that order" info --place 48,16 --date "01/02/2026 14:00Z"
refused 2 "no day of the calendar" info --place 48,16 --date 2026-02-29T12:00Z
refused 2 "limit" info --place 48,16 --date 0026-02-20T12:00Z
refused 2 "latitude first" info --place 151.21,-33.87 --date 2026-06-21T12:00Z
refused 2 "decimal points" info --place "48,21 16,37" --date 2026-06-21T12:00Z
refused 2 "decimal points" info --place "48N,16S" --date 2026-06-21T12:00Z
refused 2 "give --date" render two-suns --place 48,16
refused 2 "give --place" render two-suns --north 10
