#!/usr/bin/env bash
# The choice of back end, and masks with no GL. Usage: backends_test.sh PATH-TO-GNOMON
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
unset GNOMON_BACKEND

shot=(two-suns --size 320x200 --sun "1,-1,0.5" --filter hard)

# reports FILTER ARGUMENT...: jq finds it true of what `bench` prints.
reports() {
  "$gnomon" bench "${shot[@]}" --frames 1 --json "${@:2}" >../stdout
  jq -e "$1" ../stdout >/dev/null || fail "bench ${*:2} gave $(<../stdout)"
}

reports '.backend == "cpu" and .cpu_trace_ms > 0 and .render_ms >= .cpu_trace_ms and .instruction_set' --backend cpu
reports '.backend == "gl" and .render_ms > 0 and .cpu_trace_ms == null' --backend gl
reports '.backend == "gl"' --backend cpu --technique map
GNOMON_BACKEND=gl reports '.backend == "gl"'
[[ $("$gnomon" info --backend cpu) == *cpu* ]] || fail "info does not name the back end"
refused 2 "choose from" render two-suns --backend vulkan

writes "gl.png" render "${shot[@]}" --backend cpu --mask gl.png
export __EGL_VENDOR_LIBRARY_FILENAMES=none
writes "cpu.png" render "${shot[@]}" --backend cpu --mask cpu.png
alike ../gl.png ../cpu.png 0.05 || fail "with no GL, the mask differs by $(difference ../gl.png ../cpu.png)%"
writes "soft.png" render two-suns "${small[@]}" --sun 1,-1,0.5,angle=5 --backend cpu --mask soft.png
refused 1 "no EGL driver" render two-suns --backend cpu -o p.png
refused 1 "GL" render two-suns --backend cpu --technique map --mask m.png
