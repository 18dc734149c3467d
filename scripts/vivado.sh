# shellcheck shell=bash
# What ./juggle vivado runs.
: "${root:?}" "${home:?}"

# Without arguments it builds a new static design and every core; with co-modules' folders, only their cores.
run_vivado() {
    local out=$root/boards/built/pynq-z1 mode=cores module modules=()
    if [[ ${1:-} == --mhz || ${1:-} == --mhz=* ]]; then
        [[ $1 == --mhz ]] || set -- --mhz "${1#*=}" "${@:2}"
        if [[ ! ${2:-} =~ ^[0-9]+(\.[0-9]+)?$ ]]; then
            say "usage: ./juggle vivado [--mhz MHZ] [DIR...]"
            exit 2
        fi
        export JUGGLE_MHZ=$2
        shift 2
    fi
    has vivado || die "vivado is not on the PATH; install Vivado 2020.1 or later, and source its settings64.sh"
    require_tools dtc
    build_if_stale
    if (($# == 0)); then
        mode=all
        set -- "$root"/comodules/*/src/main/verilog
    fi
    for module in "$@"; do
        modules+=("$(readlink -f -- "${module%/src/main/verilog}")")
    done
    mkdir -p "$out/work"
    (cd "$out/work" && vivado -mode batch -nojournal -source "$root/boards/vivado/build.tcl" \
        -tclargs "$mode" "$out" "$home/bin/juggle" "${modules[@]}" >&2) ||
        die "the flow failed; see $out/work/vivado.log. The same command resumes it"
    echo "$out"
}
