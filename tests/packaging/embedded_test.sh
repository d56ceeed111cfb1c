#!/usr/bin/env bash
# FetchContent and add_subdirectory build the library alone, and leave the host's project as it was.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# A repository of the files as they are now, committed or not.
mkdir gnomon
cp -r "$checkout"/{CMakeLists.txt,cmake,examples,include,src,tests,tool} gnomon
quietly git -C gnomon init --initial-branch main
quietly git -C gnomon add -- . ':!*/node_modules/*'
quietly git -C gnomon -c user.name=test -c user.email= -c commit.gpgsign=false commit --message Test

# expect_library_alone BUILD-FOLDER LIBRARY
expect_library_alone() {
  ! grep -iE '^[a-z_]*(assimp|embree|pkg_config|openmp|cmocka)|^cpack_|^CMAKE_BUILD_TYPE:STRING=.' \
    "$1/CMakeCache.txt" || fail "gnomon looked for the command's dependencies, or set the build type"
  ! grep -E '"command".*-Wconversion.*/host/' "$1/compile_commands.json" || fail "gnomon's flags reached the host"
  [[ $(find "$1" -type f -name 'libgnomon*' -printf %f) =~ ^$2[.0-9]*$ ]] || fail "$1 did not build just $2"
  quietly cmake --install "$1" --prefix "$work/prefix"
  [[ ! -e prefix ]] || fail "gnomon joined the host's installation unasked"
}

warnings="-Wall -Wextra -Wpedantic -Werror"
build host fetched -DFROM_GIT="file://$work/gnomon" -DCMAKE_CXX_FLAGS="$warnings"
expect_library_alone fetched libgnomon.a
quietly fetched/in_c
quietly fetched/in_cpp

build host added -DFROM_FOLDER="$work/gnomon" -DBUILD_SHARED_LIBS=ON
expect_library_alone added libgnomon.so
quietly added/in_c
