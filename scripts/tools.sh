# shellcheck shell=bash
# Finds and installs the tools that a checkout needs, on Debian and Ubuntu.

say() { echo "juggle: $*" >&2; }

die() {
    say "$*"
    exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

is_present() {
    case $1 in
    jdk) has_jdk "${JAVA_HOME:+$JAVA_HOME/bin/}javac" || use_installed_jdk ;;
    maven) has mvn ;;
    venv) python3 -c 'import ensurepip' 2>/dev/null ;;
    zlib) has g++ && g++ -E -x c++ - <<<'#include <zlib.h>' >/dev/null 2>&1 ;;
    libssl) has g++ && g++ -E -x c++ - <<<'#include <openssl/core_dispatch.h>' >/dev/null 2>&1 ;;
    *) has "$1" ;;
    esac
}

has_jdk() { [[ $("$1" -version 2>/dev/null) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17)); }

# An older JDK may be the machine's default.
use_installed_jdk() {
    local jdk
    for jdk in /usr/lib/jvm/*; do
        if has_jdk "$jdk/bin/javac"; then
            export JAVA_HOME=$jdk
            return 0
        fi
    done
    return 1
}

package_of() {
    case $1 in
    jdk)
        if apt-cache show openjdk-17-jdk-headless >/dev/null 2>&1; then
            echo openjdk-17-jdk-headless
        else
            echo default-jdk-headless
        fi
        ;;
    zlib) echo zlib1g-dev ;;
    libssl) echo libssl-dev ;;
    flock) echo util-linux ;;
    dtc) echo device-tree-compiler ;;
    tclsh) echo tcl ;;
    venv) echo python3-venv ;;
    qemu-arm-static) echo qemu-user-static ;;
    *-g++) echo "g++-${1%-g++}" | tr _ - ;;
    chromedriver) echo chromium-driver ;;
    promtool) echo prometheus ;;
    tsc) echo node-typescript ;;
    groff) echo groff-base ;;
    *) echo "$1" ;;
    esac
}

purpose_of() {
    case $1 in
    jdk) echo "compiles and runs the Java code (17 or later)" ;;
    maven) echo "builds the bundles" ;;
    make | g++) echo "builds the drivers and the virtual board" ;;
    verilator) echo "turns the RTL into the virtual board and its cores" ;;
    zlib) echo "unpacks a core from its bitstream" ;;
    libssl) echo "has the headers for the OpenSSL provider (3.0 or later)" ;;
    flock) echo "keeps two builds apart" ;;
    yosys) echo "checks area and delay, and proves the socket bridge and the memory guard" ;;
    venv) echo "installs nextpnr, which routes the designs" ;;
    z3) echo "solves the socket bridge's proof" ;;
    dtc) echo "compiles the device-tree overlays" ;;
    tclsh) echo "runs the Vivado flow against stand-ins" ;;
    ghdl) echo "translates VHDL for the virtual board" ;;
    iverilog) echo "simulates the Zynq's top level" ;;
    qemu-arm-static) echo "runs the ARM libraries" ;;
    *-g++) echo "builds the native libraries for another processor" ;;
    shellcheck) echo "lints the scripts" ;;
    chromium | chromedriver) echo "tests the dashboard in a browser" ;;
    groff) echo "checks the man page" ;;
    promtool) echo "checks the metrics" ;;
    tsc) echo "checks the dashboard's JavaScript" ;;
    openssl) echo "is what the results are compared with" ;;
    esac
}

require_tools() {
    local tool missing=() packages=() as_root=()
    for tool in "$@"; do
        is_present "$tool" || missing+=("$tool")
    done
    ((${#missing[@]} == 0)) && return

    say "these tools are missing:"
    for tool in "${missing[@]}"; do
        packages+=("$(package_of "$tool")")
        echo "  $tool $(purpose_of "$tool")" >&2
    done
    local by_hand="sudo apt-get update && sudo apt-get install -y ${packages[*]}"
    has apt-get || die "install them with your package manager; on Debian or Ubuntu it would be: $by_hand"
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! has sudo || ! { sudo -n true 2>/dev/null || [[ -t 0 && -t 2 ]]; }; then
            die "installing them needs root; run: $by_hand"
        fi
    fi

    say "installing them with apt-get"
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "apt-get update failed; trying the lists at hand"
    # Which JDK there is to be had shows only now.
    mapfile -t packages < <(for tool in "${missing[@]}"; do package_of "$tool"; done)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends \
        "${packages[@]}" </dev/null >&2 || die "apt-get failed; run: $by_hand"
    for tool in "${missing[@]}"; do
        is_present "$tool" || die "$tool is still missing after its package was installed"
    done
}

require_build_tools() {
    require_tools jdk maven make g++ zlib libssl verilator flock "$@"
    local found
    found=$(verilator --version)
    if ! [[ $found =~ ^Verilator\ ([0-9]+) ]] || ((BASH_REMATCH[1] < 5)); then
        die "Verilator 5 or later is needed, as in Debian 12 and Ubuntu 24.04; this is $found"
    fi
}
