# shellcheck shell=bash
# What ./juggle dist adds: the native libraries and the virtual bitstreams of the other processors.
: "${root:?}" "${stamp:?}"

targets=(x86_64-linux-gnu aarch64-linux-gnu arm-linux-gnueabihf)

# The poms' profile "cross" packs each module's target/cross/bundle.
cross_build() {
    local target=$1 processor=${1%%-*} jdk core module name
    jdk=$(dirname "$(dirname "$(readlink -f "$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}javac")")")")
    local flow=kit/flow/src/main/native runtime=kit/flow/target/cross/$processor/libverilated.a
    local make=(make -s -j2 "CC=$target-gcc" "CXX=$target-g++ -Wno-psabi" "AR=$target-ar" "JDK=$jdk")

    say "building the drivers and the virtual board for $processor"
    "${make[@]}" -C "$root/kit/flow" -f "../../$flow/runtime.mk" "RUNTIME=../../$runtime"
    "${make[@]}" -C "$root/drivers-jni" CROSS=1 "RUNTIME=../$runtime"
    "${make[@]}" -C "$root/crypto/openssl" CROSS=1
    for core in "$root"/comodules/*/src/main/verilog/*_core.v; do
        module=${core%/src/main/verilog/*}
        name=$(basename "$core" _core.v)
        say "building the core $name for $processor"
        "${make[@]}" -C "$module" -f "../../$flow/core.mk" "NAME=$name" "RUNTIME=../../$runtime" \
            "OUT=target/cross/$processor/$name" "INTO=target/cross/bundle/boards/virtual-$processor"
    done
}

build_distribution() {
    local target others=() sources log=$root/target/dist.log
    build_if_stale
    require_build_tools
    for target in "${targets[@]}"; do
        [[ $(gcc -dumpmachine) == "${target%%-*}"-* ]] || others+=("$target")
    done
    require_tools "${others[@]/%/-g++}"
    lock_build
    for target in "${others[@]}"; do
        cross_build "$target" >&2
    done
    say "packing (log: $log)"
    sources=$(fingerprint)
    rm -f "$stamp"
    maven -Pcross -Dmaven.test.skip=true package 9>&- >"$log" 2>&1 || die "the build failed; see $log"
    record_build "$sources"
    exec 9>&-
}
