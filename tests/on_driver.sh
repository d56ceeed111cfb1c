#!/usr/bin/env bash
# Runs a test on another of Mesa's drivers: the system's, or the one in a conda prefix.
# Usage: on_driver.sh softpipe|llvmpipe|zink system|PREFIX PROGRAM
set -euo pipefail

SKIPPED=77
cache=$(mktemp -d)
trap 'rm -rf "$cache"' EXIT
export GALLIUM_DRIVER=$1 GNOMON_TEST_RENDERER=$1 LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DIR=$cache

prefix=/usr
if [[ $2 != system ]]; then
  prefix=$2
  [[ -d $prefix ]] || exit $SKIPPED
  export LD_LIBRARY_PATH=$prefix/lib __EGL_VENDOR_LIBRARY_FILENAMES=$prefix/share/glvnd/egl_vendor.d/50_mesa.json
fi
lavapipe=("$prefix"/share/vulkan/icd.d/lvp_icd*.json)
VK_ICD_FILENAMES=${lavapipe[0]} "$3"
