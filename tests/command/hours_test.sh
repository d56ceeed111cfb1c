#!/usr/bin/env bash
# sun-hours, against analytic answers. Usage: hours_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# quad X Y Z...: four corners.
quad() { printf 'v %s %s %s\n' "$@" && echo 'f -4 -3 -2 -1'; }
floor() { quad -50 0 -50 50 0 -50 50 0 50 -50 0 50; }
wall_at_x() { quad "$1" 0 "-$2" "$1" 0 "$2" "$1" 10 "$2" "$1" 10 "-$2"; }
wall_at_z() { quad -5 0 "$1" 5 0 "$1" 5 10 "$1" -5 10 "$1"; }

floor >../open.obj
{ floor && wall_at_x 0 5000; } >../wall.obj
{ floor && wall_at_x -5 15 && wall_at_x 5 15 && wall_at_z -15 && wall_at_z 15; } >../yard.obj
awk '$1 == "v" { print "v", $2, -$4, $3; next } 1' ../yard.obj >../cad.obj

# gets HOURS ERROR X,Y,Z[,NX,NY,NZ] SCENE FLAG...
gets() {
  local hours
  hours=$(printf 'x,y,z,nx,ny,nz\n%s\n' "$3" | "$gnomon" sun-hours "${@:4}" --points /dev/stdin | tail -1)
  holds "(${hours##*,} - ($1)) ^ 2 <= $2 ^ 2" || fail "${*:3} gets ${hours##*,} hours, not $1"
}

# The times for which pvlib 0.16.1 has the sun's centre above the horizon.
gets 16.014 0.005 0,0,0 ../open.obj --place 48.21,16.37 --date 2026-06-21
gets 8.275 0.005 0,0,0 ../open.obj --place 48.21,16.37 --date 2026-12-21 --step 170
gets 9.85 0.005 0,0,0 ../open.obj --place -33.87,151.21 --date 2026-06-21
gets 24 0 0,0,0 ../open.obj --place 78.2,15.6 --date 2026-06-21
gets 0 0 0,0,0 ../open.obj --place 78.2,15.6 --date 2026-12-21 2>../stderr
grep -q "below the horizon" ../stderr || fail "the polar night is not told of"

# At the equinox the sun turns 15 degrees an hour about the poles, and on the equator it passes
# overhead. There, refraction adds 0.038 hours to each end of the day.
equator=(--place "0,0" --date 2026-03-20)
north=(--place "48,0" --date 2026-03-20)
hours_in() { echo "atan2($1, $2) * 12 / 3.14159265"; }
printf 'newmtl pane\nKd 1 1 1\nd 0.4\n' >../pane.mtl
{ echo 'mtllib pane.mtl' && echo 'usemtl pane' && wall_at_x 0 5000; } >../pane.obj

# A short path and a long one are traced in different ways.
for step in 1 4; do
  error=0.0$((2 * step))
  gets "6.038 + $(hours_in 10 10)" $error 10,0,0 ../wall.obj "${equator[@]}" --step $step
  gets "6.038 + $(hours_in 3 6)" $error -3,4,0 ../wall.obj "${equator[@]}" --step $step
  gets 6.038 $error 0,5,0,1,0,0 ../wall.obj "${equator[@]}" --step $step
  gets 6.038 $error 0,5,0,-3,0,0 ../open.obj "${equator[@]}" --step $step
  gets 0 0 0,5,0,0,-1,0 ../open.obj "${equator[@]}" --step $step
  gets "9.038 + 0.6 * 3.038" $error 10,0,0 ../pane.obj "${equator[@]}" --step $step

  # The south wall's shadow is 10 tan 48 = 11.1 long all day.
  gets "2 * $(hours_in "5 * 0.66913" 10)" $error 0,0,3.5 ../yard.obj "${north[@]}" --step $step
  gets 0 0 0,0,4.3 ../yard.obj "${north[@]}" --step $step
done
gets "2 * $(hours_in "5 * 0.66913" 10)" 0.02 0,-3.5,0,0,0,1 ../cad.obj "${north[@]}" --z-up
gets 0 0 0,0,-4.3 ../yard.obj "${north[@]}" --north 180
gets 12 0.2 5,0,0 ../wall.obj "${north[@]}" --north -90

# A floor 1,000 km wide does not blur slats of 5 mm, which are 5 cm overhead.
{
  quad -5e5 0 -5e5 5e5 0 -5e5 5e5 0 5e5 -5e5 0 5e5
  echo 'o blind'
  for cm in {-20..19}; do quad "${cm}e-2" 0.1 -1 "${cm}e-2" 0.1 1 "$((10 * cm + 5))e-3" 0.1 1 "$((10 * cm + 5))e-3" 0.1 -1; done
} >../vast.obj
hidden=$(for cm in {-30..9}; do printf ' + %s - %s' "$(hours_in "$cm + 0.5" 5)" "$(hours_in "$cm" 5)"; done)
gets "12.076 - (0$hidden)" 0.15 0.100,0.050,0 ../vast.obj "${equator[@]}"

# Over a year, the sun is north of an east-west wall on the equator for half of the days: 186 of 365.
gets "12.08 * 186.4 / 365" 0.03 0,5,0,1,0,0 ../wall.obj --place 0,0 --north 90 --date 2026-01-01..2026-12-31

# Rounding puts 0.333 just under the roof, and 0.300 is truly under it.
quad -30 -10 -30 30 10 -30 30 10 30 -30 -10 30 >../roof.obj
for point in 1.000,0.333,0.000,-1,3,0 1.000,0.333,0.000 3,1,0; do
  gets "12.038 - $(hours_in 1 3)" 0.02 $point ../roof.obj "${equator[@]}"
done
gets 0 0 1.000,0.300,0.000,-1,3,0 ../roof.obj "${equator[@]}"
gets 0 0 0,-3,0 ../open.obj "${equator[@]}" --ground 2>../stderr
grep -q "which axis is up" ../stderr || fail "a point under the scene is not told of"

# The heat map has the legend's colours: its first for no sun, its middle for half, its last for all.
writes yard-sun-hours.png sun-hours ../yard.obj "${north[@]}" --size 300x300 --eye 0,50,0 --target 0,0,0 --ortho 60
writes p.png sun-hours ../wall.obj "${equator[@]}" --size 300x300 --eye 20,5,0 --target 0,5,0 --ortho 8 -o p.png
has_color() {
  local found
  found=$(convert "$1" -crop "1x1+$2" -depth 8 rgb:- | od -An -tu1)
  awk -v wanted="$3" 'BEGIN { split(wanted, w) } { for (i = 1; i <= 3; i++) if (($i - w[i]) ^ 2 > 25) exit 1 }' <<<"$found" ||
    fail "$1 has $found at $2, not $3"
}
has_color ../yard-sun-hours.png 150+200 "24 24 84"
has_color ../yard-sun-hours.png 280+280 "252 244 150"
has_color ../p.png 150+100 "210 82 108"
has_color ../p.png 8+272 "24 24 84"

study=(sun-hours ../open.obj --place "78.2,15.6" --date 2026-06-21 --points ../in.csv --csv out.csv)

# gives INPUT OUTPUT: both as printf's %b takes them.
gives() {
  printf %b "$1" >../in.csv
  writes out.csv "${study[@]}"
  cmp -s ../out.csv <(printf %b "$2") || fail "$1 gave $(<../out.csv)"
}

gives 'id,x,y,z\n007,1,2,3' 'id,x,y,z,sun_hours\n007,1,2,3,24.000\n'
gives 'Roof\r\n\r\n"Z", X (m) ,y,,\r\n1,2,3,,\r\n,,,,\r\n' 'Z,X (m),y,sun_hours\n1,2,3,24.000\n'
gives '\xEF\xBB\xBFx;y;z;note\r1,5;2;3;a,b\r' '\xEF\xBB\xBFx;y;z;note;sun_hours\n1,5;2;3;a,b;24,000\n'
gives 'sep=;\nx;y;z\n1;-0,5;3\n' 'x;y;z;sun_hours\n1;-0,5;3;0,000\n' 2>/dev/null
gives 'x\ty\tz\tsun_hours\tn\n1E+00\t2\t3\t7\n' 'x\ty\tz\tsun_hours\tn\n1E+00\t2\t3\t24.000\t\n'
gives 'x,y,z,a,b\n1,2,3,"""q"", \xE9\n2",=A1\n' 'x,y,z,a,b,sun_hours\n1,2,3,"""q"", \xE9\n2",\x27=A1,24.000\n'

# refuses INPUT TEXT
refuses() {
  printf %b "$1" >../in.csv
  refused 1 "$2" "${study[@]}"
}

refuses '' "no row that names"
refuses '1,2,3\n' "no row that names"
refuses 'x,y,z\n' "no points"
refuses '\xFF\xFEx\0,\0y\0' "UTF-16"
refuses 'x,y,z,X\n1,2,3,4\n' "two columns named x"
refuses 'x,y,z,nx,ny\n1,2,3,4,5\n' "no column nz"
refuses 'x,y,z\r\n\r\n1,2,3\r\n1,#N/A,3\r\n' 'row 4 of ../in.csv has "#N/A" for y'
refuses 'x,y,z\n1,2\n' 'has "" for z'
refuses 'x,y,z\n1,nan,3\n' "finite"
refuses 'x,y,z\n1,5,2,3\n' "more cells"
refuses 'x,y,z\n"1,250",2,3\n' "thousands"
refuses 'x;y;z\n1.250;2,5;3\n' "both points and commas"
refuses 'x,y,z,a\n1,2,3,"b\n1,2,3,c\n' "row 2 of ../in.csv has a quote"

refused 1 "No such file" "${study[@]}" --points ../missing.csv
refused 1 "cannot write" "${study[@]}" --csv nowhere/out.csv
refused 2 "where and when" sun-hours two-suns
refused 2 "give --points" sun-hours two-suns "${north[@]}" --csv out.csv
refused 2 "no time" "${study[@]}" --date 2026-06-21T14:00Z
refused 2 "earlier day first" "${study[@]}" --date 2026-06-21..2026-01-01
refused 2 "limit" "${study[@]}" --date 2026-06-21..2126-01-01
refused 2 "minutes" "${study[@]}" --step 0
