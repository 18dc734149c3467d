# shellcheck shell=bash
# What ./juggle test runs.
: "${root:?}" "${stamp:?}"

lint_scripts() {
    shellcheck --external-sources juggle .ci/run scripts/*.sh rtl/formal/*.sh boards/linux/*.sh cli/src/main/bin/juggle \
        distribution/src/*/*.sh
}

lint_rtl() {
    local top folder libraries=()
    for folder in rtl/*/; do
        libraries+=(-y "$folder")
    done
    # A co-module's own build lints its cores.
    for top in rtl/static/juggle_static.v rtl/adapters/socket_*.v rtl/vendor/*.v ./*/src/test/verilog/*_core.v; do
        verilator --lint-only -Wall "${libraries[@]}" -y "$(dirname "$top")" "$top"
    done
    # The top level's primitives are Xilinx's, so VivadoFlowTest has Yosys check that one.
    verilator --lint-only -Wall "${libraries[@]}" rtl/static/zynq/axi3_to_lite.v
    verilator --lint-only -Wall "${libraries[@]}" -y rtl/static/zynq rtl/static/zynq/juggle_system.v
}

check_java() {
    local sources
    sources=$(fingerprint)
    rm -f "$stamp"
    # The compiler warns only of what it compiles, and an ordinary build may have left everything up to date.
    find . -path '*/target/classes/*' -name '*.class' -delete
    # One thread more than CI has processors, as many tests wait.
    maven --threads 3 -Pchecks -Dasan.library="$(gcc -print-file-name=libasan.so)" "$@" verify 9>&-
    record_build "$sources"
}

# Arguments: MODULE [CLASSES]. It builds the modules below, and runs none of their tests.
test_module() {
    local all name
    [[ $# -le 2 && -d $root/$1/src/test/java ]] || {
        say "usage: ./juggle test [--all | MODULE [CLASS,...]], where MODULE is a folder with tests"
        exit 2
    }
    require_build_tools
    lock_build
    all=$(cd "$root/$1/src/test/java" && find . -name '*Test.java' | sed 's|^\./||' | paste -sd,)
    for name in $(tr , ' ' <<<"${2:-}"); do
        [[ ,$all, == *[,/]${name%%#*}.java,* ]] || die "$1 has no test $name"
    done
    maven --quiet --threads 2 -pl "${1%/}" -am -Dtest="${2:-$all,!FuzzTest,!*StressTest}" \
        -Dsurefire.failIfNoSpecifiedTests=false package 9>&-
    say "the tests passed, in $SECONDS s"
}

run_all_checks() {
    local maven_options=() proof proof_log=$root/target/proof.log
    case $* in
    '') ;;
    --all) maven_options=(-Pall-checks) ;;
    *)
        test_module "$@"
        return
        ;;
    esac
    require_build_tools yosys z3 shellcheck dtc tclsh iverilog ghdl openssl chromium chromedriver promtool tsc groff
    lock_build
    cd "$root" || exit 1

    say "linting the scripts and the RTL"
    lint_scripts
    lint_rtl
    # Beside Maven, whose first modules keep only one processor busy.
    rtl/formal/prove.sh >"$proof_log" 2>&1 9>&- &
    proof=$!
    say "building, checking and testing the Java and native code"
    check_java "${maven_options[@]}"
    say "proving the socket bridge and the memory guard"
    wait "$proof" || die "$(<"$proof_log")"
    cat "$proof_log"
    if [[ $* == --all ]]; then
        say "checking the area and delay of the static design and the cores, and routing them"
        report_area 9>&-
        report_routing 9>&-
    fi
    say "all checks passed, in $((SECONDS / 60)) min $((SECONDS % 60)) s"
}
