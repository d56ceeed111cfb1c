#!/usr/bin/env bash
# The .deb states what it depends on, and what it unpacks works.
# Usage: debian_test.sh BUILD-FOLDER
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

quietly cpack --config "$1/CPackConfig.cmake" -B "$work"
[[ $(dpkg-deb --field gnomon_*.deb Depends) == *libassimp* ]] || fail "The .deb does not ask for Assimp"
dpkg-deb --extract gnomon_*.deb root
[[ -s root/usr/share/man/man1/gnomon.1.gz ]] || fail "The .deb has no man page"

quietly root/usr/bin/gnomon render two-suns --size 64x64 -o picture.png
[[ -s picture.png ]] || fail "The packaged command drew nothing"
build host shared -DCMAKE_PREFIX_PATH="$work/root/usr" -DBUILD_SHARED_LIBS=ON
quietly shared/in_c
