#!/usr/bin/env bash
# MinGW builds the library with no warning, and a host of each kind draws rightly under Wine.
[[ -n ${IN_XVFB:-} ]] || IN_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 640x480x24' "$0" "$@"
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

mingw=x86_64-w64-mingw32
cross=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$mingw-gcc" -DCMAKE_BUILD_TYPE=Release)

build "$checkout" library "${cross[@]}" -DGNOMON_STRICT=ON
quietly cmake --install library --prefix "$work/prefix"
"$mingw-objdump" -p prefix/bin/gnomon.dll >dll.txt
sed -n '/Name Pointer\] Table/,/^$/s/^\t\[.*\] //p' dll.txt | awk '{ print $NF }' | expect_public_names gnomon.dll
! grep 'DLL Name' dll.txt | grep -viE 'kernel32|msvcrt|api-ms-win-crt' || fail "gnomon.dll needs other DLLs"

build host static "${cross[@]}" -DCMAKE_PREFIX_PATH="$work/prefix"
build host shared "${cross[@]}" -DCMAKE_PREFIX_PATH="$work/prefix" -DBUILD_SHARED_LIBS=ON
[[ $("$mingw-objdump" -p shared/in_c.exe) == *gnomon.dll* ]] || fail "The host does not use the DLL"
cp prefix/bin/gnomon.dll shared
quietly clang-tidy --quiet "$here/host/window_wgl.c" -- --target="$mingw" -I prefix/include

# The nearest thing to MSVC here: its language, without GNU's extensions, over MinGW's C library.
# Without GNU's extensions, that library drops the attributes of clang's intrinsics and a constant INFINITY.
printf '%s\n' '#include <math.h>' '#undef __attribute__' '#undef INFINITY' '#define INFINITY __builtin_inff()' >mend.h
find "$checkout/src" -name '*.c' -print0 | quietly xargs -0 clang --driver-mode=cl /Zs /std:c11 /W4 /WX \
  /arch:AVX512 /FI "$work/mend.h" \
  -Wgnu -Wvla -Wno-missing-field-initializers -Wno-missing-braces /I "$checkout/include" /I "$checkout/src" \
  /I library/src/gnomon_objects_shaders /imsvc library/src/khronos /imsvc "/usr/$mingw/include" \
  '/D__declspec(x)=' --

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver --kill; wineserver --wait; rm -rf "$work"' EXIT
for kind in static shared; do
  wine $kind/in_c.exe >said.txt 2>&1 || fail "$(<said.txt)"
  grep '^0 wrong' said.txt
done
