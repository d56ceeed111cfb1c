#!/usr/bin/env bash
# The library builds with no GL headers, and passes the CPU's tests on another target.
# Usage: without_gl_test.sh neon|wasm|scalar|races
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

chosen=()
case $1 in
  neon)
    export GNOMON_TEST_NO_FORK=1
    options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
      -DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64)
    ;;
  wasm)
    export NODE_PATH=/usr/share/nodejs
    options=(--toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake")
    ;;
  scalar) options=(-DGNOMON_SIMD=OFF) ;;
  races)
    export GNOMON_TEST_NO_FORK=1
    options=(-DCMAKE_C_FLAGS="-fsanitize=thread -g")
    chosen=(--tests-regex 'threads|points')
    ;;
esac

build "$checkout/tests/cpu" target -DCMAKE_BUILD_TYPE=Release -DGNOMON_STRICT=ON "${options[@]}"
! grep -rlE 'glcorearb|khrplatform' target --include='*.d' || fail "A GL header was included"
# ThreadSanitizer's layout of memory is older than some kernels' randomisation.
setarch --addr-no-randomize ctest --test-dir target --output-on-failure --no-tests=error "${chosen[@]}"
