#!/usr/bin/env bash
# Holds src/ to its layers: a file includes only from its own folder or a later one, and only
# gpu/gl/ knows OpenGL. docs/code.md says what each is for.
set -euo pipefail
cd "$(dirname "$0")/../src"

LAYERS=(api frame technique shadowmap surface casters trace plan gpu scene geometry base)

faults=0
# forbid WHY GREP-ARGUMENT...
forbid() {
  if grep --recursive --line-number --extended-regexp "${@:2}" >&2; then
    echo "$1" >&2
    faults=1
  fi
}

earlier=none
for layer in "${LAYERS[@]}"; do
  forbid "src/$layer includes from a layer above it" "#include \"($earlier)/" "$layer"
  earlier+="|$layer"
done
for folder in */; do
  [[ ${folder%/} =~ ^($earlier)$ ]] || { echo "src/$folder is in no layer" >&2 && faults=1; }
done
forbid "Only src/gpu/gl knows OpenGL" --exclude-dir=gl '#include ("gpu/gl/|<GL)' "${LAYERS[@]}"
forbid "The CPU back end and the plan know no GPU" '#include "gpu/' trace plan
exit $faults
