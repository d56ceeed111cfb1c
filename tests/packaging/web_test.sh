#!/usr/bin/env bash
# Emscripten builds the library with no warning, and the host and the playground draw rightly in Chromium.
# Usage: web_test.sh PICTURE-FOLDER
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# Debian's Emscripten keeps its modules where only Debian's Node.js looks.
export NODE_PATH=/usr/share/nodejs
cross=(--toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" -DGNOMON_STRICT=ON)

build host web "${cross[@]}" -DCMAKE_BUILD_TYPE=Release -DFROM_FOLDER="$checkout"
node "$here/browser/host_test.js" web

build "$checkout/examples/web" playground "${cross[@]}"
mkdir -p "$1"
node "$here/browser/playground_test.js" playground/site "$1"

quietly clang-tidy --quiet "$checkout"/examples/web/*.c "$here/host/window_web.c" -- \
  --target=wasm32-unknown-emscripten --sysroot="$(em-config CACHE)/sysroot" \
  -I "$checkout/include" -I playground/renderer_shaders
