#!/usr/bin/env bash
# What `cmake --install` leaves serves a stranger, by CMake and pkg-config, even once it is moved.
# Usage: installed_test.sh BUILD-FOLDER
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

quietly cmake --install "$1" --prefix "$work/first"
mv first prefix
lib=$(dirname "$(find "$work/prefix" -name libgnomon.a)")
! grep -rIF -e "$checkout" -e "$work" prefix || fail "An installed file names a path of the build"

nm --dynamic --defined-only --just-symbols "$lib/libgnomon.so" | expect_public_names libgnomon.so
readelf --syms --wide "$lib/libgnomon.a" |
  awk '$5 == "GLOBAL" && $6 == "DEFAULT" && $7 != "UND" { print $8 }' | expect_public_names libgnomon.a
! nm --extern-only --defined-only --just-symbols "$lib/libgnomon.a" | grep -v '^gn_' ||
  fail "libgnomon.a has names that may clash with a host's"
! readelf --dynamic "$lib/libgnomon.so" | grep NEEDED | grep -vE 'lib[cm]\.so' ||
  fail "libgnomon.so needs more than libc and libm"

links_shared() { [[ $(readelf --dynamic "$1") == *libgnomon.so.* ]]; }

build host static -DCMAKE_PREFIX_PATH="$work/prefix"
quietly static/in_c
! links_shared static/in_cpp || fail "gnomon::gnomon is not static by default"
build host shared -DCMAKE_PREFIX_PATH="$work/prefix" -DBUILD_SHARED_LIBS=ON
quietly shared/in_cpp
links_shared shared/in_c || fail "gnomon::gnomon does not follow BUILD_SHARED_LIBS"

grep -q 'float gn_shadow(' prefix/share/gnomon/glsl/lookup.glsl || fail "the lookup's GLSL is not installed"

export PKG_CONFIG_PATH=$lib/pkgconfig
read -ra flags < <(pkg-config --cflags --libs gnomon egl)
cc host/{main,stage,truth,window_egl}.c "${flags[@]}" -lm -o by_pkg_config
# In a context like macOS's: 4.1, forward compatible, and with no later extension.
LD_LIBRARY_PATH=$lib MESA_GL_VERSION_OVERRIDE=4.1FC MESA_EXTENSION_MAX_YEAR=2010 quietly ./by_pkg_config
[[ $(prefix/bin/gnomon --version) == "gnomon $(pkg-config --modversion gnomon)" ]] ||
  fail "The command and the package differ in version"

# Every line of every command's help is in the man page.
page=$(LC_ALL=C groff -man -ww -Tascii -P-cbou -rLL=1000n prefix/share/man/man1/gnomon.1 2>warnings.txt | tr -s ' ')
[[ ! -s warnings.txt ]] || fail "$(<warnings.txt)"
for name in $(prefix/bin/gnomon --help | awk '$1 == "gnomon" && /^ / { print $2 }' | sort -u); do
  while read -r line; do
    [[ $page == *"${line#Usage: }"* ]] || fail "The man page lacks: $line"
  done < <(prefix/bin/gnomon "$name" --help | tr -s ' ')
done
[[ $page == *--technique* ]] || fail "The man page has no flags"
