#!/usr/bin/env bash
# Gives glslang every shader that a build has expanded: with no option, with each, and with all.
# Usage: check_shaders.sh BUILD-FOLDER|SHADER
set -euo pipefail

DESKTOP='#version 330 core'
ES='#version 300 es
precision highp float; precision highp sampler2D; precision highp usampler2D;
precision highp sampler2DArray;'

# check SHADER VERSION OPTIONS CHOSEN
check() {
  local option log stage=${1##*.}
  log=$({
    echo "$2"
    echo '#define ARRAY_BITS 11'
    for option in $3; do
      if [[ $4 == all || $4 == "$option" ]]; then echo "#define $option 1"; else echo "#define $option 0"; fi
    done
    cat "$1"
    [[ $1 != *.part ]] || echo 'void main() {}'
  } | glslangValidator --stdin -S "${stage/part/frag}") && return
  echo "$1 with $4 under ${2%%$'\n'*}: $log" >&2
  return 1
}

check_variants() {
  local shader=$1 options chosen
  options=$({ grep -E '^#(el)?if ' "$shader" || true; } | { grep -oE '\b[A-Z][A-Z_]+\b' || true; } | sort -u |
    while read -r option; do grep -qE "^#define $option\b" "$shader" || [[ $option == GL_* ]] || echo "$option"; done)
  for chosen in none $options all; do
    if grep -q '^#define NEEDS_GL_43' "$shader"; then
      check "$shader" '#version 430 core' "$options" "$chosen"
      continue
    fi
    check "$shader" "$DESKTOP" "$options" "$chosen"
    [[ $shader == */examples/* ]] || check "$shader" "$ES" "$options" "$chosen"
    ! grep -q '^#if __VERSION__ >= 4' "$shader" || check "$shader" '#version 430 core' "$options" "$chosen"
  done
}

if [[ -f $1 ]]; then
  check_variants "$1"
else
  shopt -s nullglob
  printf '%s\0' "$1"/*/*_shaders/*.{vert,geom,frag,comp,part} | xargs -0 -P "$(nproc)" -n 1 "$0"
fi
