# shellcheck shell=bash disable=SC2034
# For the scripts beside it. Each takes the command's path, and works in an empty scratch folder.
set -euo pipefail

gnomon=$(realpath "$1")
samples=${ASSIMP_MODELS:-/usr/share/assimp/models}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/out"
cd "$work/out"
small=(--size 96x64)

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# refused STATUS TEXT ARGUMENT...: one line that holds the text, and no file.
refused() {
  local wanted=$1 text=$2 status=0
  shift 2
  "$gnomon" "$@" >../stdout 2>../stderr || status=$?
  [[ $status == "$wanted" ]] || fail "$* gave status $status"
  grep -qF -- "$text" ../stderr || fail "$* said: $(cat ../stderr)"
  [[ $(wc -l <../stderr) == 1 && ! -s ../stdout ]] || fail "$* said more than one line"
  [[ -z $(ls -A) ]] || fail "$* left $(ls -A)"
}

# writes "FILES" ARGUMENT...: exactly those files, which are then moved up a folder.
writes() {
  local wanted=$1
  shift
  "$gnomon" "$@" >../stdout || fail "$* failed"
  [[ $(echo *) == "$wanted" ]] || fail "$* wrote $(echo *)"
  mv ./* ..
}

# holds EXPRESSION: of real numbers.
holds() { awk "BEGIN { exit !($1) }"; }

# difference PICTURE PICTURE: the mean, in percent.
difference() { convert "$1" "$2" -compose difference -composite -format '%[fx:100 * mean]' info:; }

# alike PICTURE PICTURE PERCENT
alike() { holds "$(difference "$1" "$2") <= $3"; }

# eventually COMMAND...: tries it until it succeeds, within a time that a busy machine can meet.
eventually() {
  local deadline=$((SECONDS + 90))
  while ((SECONDS < deadline)); do
    "$@" && return
    sleep 0.05
  done
  fail "it never came true that $*"
}

# box_obj LOW-X LOW-Y LOW-Z HIGH-X HIGH-Y HIGH-Z
box_obj() {
  printf 'v %s %s %s\n' "$1" "$2" "$3" "$4" "$2" "$3" "$1" "$5" "$3" "$4" "$5" "$3" \
    "$1" "$2" "$6" "$4" "$2" "$6" "$1" "$5" "$6" "$4" "$5" "$6"
  printf 'f %s\n' '1 3 4 2' '5 6 8 7' '1 2 6 5' '3 7 8 4' '1 5 7 3' '2 4 8 6'
}
