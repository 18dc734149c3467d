#!/usr/bin/env bash
# Proves socket_bridge_proof.v by induction with Yosys and Z3, finds its cover traces, and checks
# that the proof fails for bridges broken on purpose. Logs and traces go to target/formal.
set -euo pipefail
cd "$(dirname "$0")/../.."

out=target/formal
sources=(rtl/static/socket_bridge.v rtl/static/axil_relay.v rtl/common/stream_register.v)
real_timeout=$(sed -n 's/.*parameter integer TIMEOUT = \([0-9]*\).*/\1/p' rtl/static/socket_bridge.v)
# A trace must reach a timeout cycle by cycle, so those that search for one use a short one.
short_timeout=8
rm -rf "$out" && mkdir -p "$out"

# model NAME TIMEOUT [SED-SCRIPT]
model() {
    sed -e "${3:-}" "${sources[@]}" >"$out/$1.v"
    yosys -q -l "$out/$1.yosys.log" -p "read_verilog -Irtl/common $out/$1.v
        read_verilog -formal rtl/formal/socket_bridge_proof.v
        hierarchy -top socket_bridge_proof -chparam TIMEOUT $2
        proc; flatten; prep -top socket_bridge_proof; async2sync; dffunmap; write_smt2 -wires $out/$1.smt2" \
        >"$out/$1.yosys.out" 2>&1 || { cat "$out/$1.yosys.out" >&2 && exit 1; }
}

# solve LOG MODEL OPTION...
solve() { yosys-smtbmc -s z3 --unroll --noprogress "${@:3}" "$out/$2.smt2" >"$out/$1.log" 2>&1; }

expect_pass() {
    solve "${@:2}" || { tail -n 8 "$out/$2.log" >&2 && echo "FAILED: $1; see $out" >&2 && exit 1; }
    echo "  $1"
}

expect_caught() {
    model broken "$short_timeout" "$2"
    solve broken broken -t 20 || true
    grep -q 'Assert failed' "$out/broken.log" || { echo "FAILED: the proof misses $1" >&2 && exit 1; }
    echo "  it fails for $1"
}

model real "$real_timeout"
expect_pass "the promises hold after reset" base real --presat -t 4 --dump-vcd "$out/base.vcd"
expect_pass "they go on holding, with a timeout of $real_timeout" induction real -i -t 4 --dump-vcd "$out/induction.vcd"

model short "$short_timeout"
expect_pass "every cover trace exists" cover short -c -t 24 --dump-vcd "$out/cover%.vcd"

expect_caught "a bridge without a timeout" 's/written || fetched || expiring/written || fetched/'
expect_caught "a bridge that lets accesses through while isolated" 's/\.refuse(closing)/.refuse(timed_out)/'
expect_caught "a bridge that takes beats while isolated" 's/streaming && core_out_tvalid/core_out_tvalid/'
