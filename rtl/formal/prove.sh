#!/usr/bin/env bash
# Proves the socket bridge and the memory guard by induction with Yosys and Z3, finds their cover traces, and checks
# that the proofs fail for designs broken on purpose. Logs and traces go to target/formal.
set -euo pipefail
cd "$(dirname "$0")/../.."

out=target/formal
real_timeout=$(sed -n 's/.*parameter integer TIMEOUT = \([0-9]*\).*/\1/p' rtl/static/socket_bridge.v)
# A trace must reach a timeout cycle by cycle, so those that search for one use a short one.
short_timeout=8
rm -rf "$out" && mkdir -p "$out"

# model NAME TIMEOUT [SED-SCRIPT]: of $sources and $proof. The guard has no timeout.
model() {
    sed -e "${3:-}" "${sources[@]}" >"$out/$1.v"
    yosys -q -l "$out/$1.yosys.log" -p "read_verilog -Irtl/common -Irtl/static $out/$1.v
        read_verilog -formal rtl/formal/$proof.v
        hierarchy -top $proof ${2:+-chparam TIMEOUT $2}
        proc; flatten; prep -top $proof; async2sync; dffunmap; write_smt2 -wires $out/$1.smt2" \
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
    solve broken broken -t "$depth" || true
    grep -q 'Assert failed' "$out/broken.log" || { echo "FAILED: the proof misses $1" >&2 && exit 1; }
    echo "  it fails for $1"
}

proof=socket_bridge_proof depth=20
sources=(rtl/static/socket_bridge.v rtl/static/axil_relay.v rtl/common/stream_register.v)
model real "$real_timeout"
expect_pass "the promises hold after reset" base real --presat -t 4 --dump-vcd "$out/base.vcd"
expect_pass "they go on holding, with a timeout of $real_timeout" induction real -i -t 4 --dump-vcd "$out/induction.vcd"

model short "$short_timeout"
expect_pass "every cover trace exists" cover short -c -t 24 --dump-vcd "$out/cover%.vcd"

expect_caught "a bridge without a timeout" 's/written || fetched || expiring/written || fetched/'
expect_caught "a bridge that lets accesses through while isolated" 's/\.refuse(closing)/.refuse(timed_out)/'
expect_caught "a bridge that takes beats while isolated" 's/streaming && core_out_tvalid/core_out_tvalid/'

proof=memory_guard_proof depth=10 short_timeout=
sources=(rtl/static/{memory_guard,guarded_reader,guarded_writer,bounds_check,block_fifo}.v rtl/common/fifo.v)
model guard ""
expect_pass "the memory guard's promises hold after reset" guard-base guard --presat -t 4
expect_pass "they go on holding" guard-induction guard -i -t 3 --dump-vcd "$out/guard-induction.vcd"
expect_pass "every cover trace of the guard exists" guard-cover guard -c -t 14

expect_caught "a guard that lets any buffer be read" \
    "s/check(looks_up), .allowed(allowed)/check(looks_up), .allowed(1'b1)/"
expect_caught "a guard that lets a write pass a buffer's end" 's/ && (strobes & ~in_buffer) == 0//'
expect_caught "a guard that keeps a refused word" 's/word_is_whole && !refused/word_is_whole/'
expect_caught "a guard that is isolated in mid-burst" "s/running <= !quiet/running <= 1'b0/"
