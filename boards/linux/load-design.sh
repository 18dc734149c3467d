#!/bin/sh
# Loads a static design, with its overlay and its clock. This replaces whatever the fabric holds; Juggle itself never
# does that. The folder holds juggle.dtbo and juggle.bin. DESTDIR stands for the root.
#
# It loads each time that it runs, unless Juggle is using the design. That the overlay is listed proves nothing, as
# PYNQ loads its designs without removing it, and asking another design's registers is a bus error.
set -eu

fail() {
    echo "juggle: $*" >&2
    exit 1
}

if [ $# -ne 1 ]; then
    echo "usage: sudo $0 FOLDER" >&2
    exit 2
fi
design=$1
here=$(dirname -- "$(readlink -f -- "$0")")
root=${DESTDIR:-}
firmware=$root/lib/firmware
overlays=$root/sys/kernel/config/device-tree/overlays
manager=$root/sys/class/fpga_manager/fpga0
# It gets the time of the manager's firmware attribute. Whoever loads through that later changes the attribute's time.
loaded=$root/run/juggle-design-loaded

juggle_is_running() {
    for device in "$root"/sys/class/uio/uio*; do
        if grep -qs '^juggle' "$device/name" && [ -e "$root/dev/${device##*/}" ]; then
            flock -n "$root/dev/${device##*/}" true || return 0
        fi
    done
    return 1
}

same_build() { cmp -s "$design/juggle.bin" "$firmware/juggle-static.bin"; }

still_loaded() { [ -e "$loaded" ] && [ "$(stat -c %y "$loaded")" = "$(stat -c %y "$manager/firmware")" ]; }

# Kria-PYNQ's overlay, pynq, loads nothing and is in nobody's way.
other_overlays() { find "$overlays" -mindepth 1 -maxdepth 1 ! -name juggle ! -name pynq -printf '%f '; }

# Up to 2023.1 systemd takes dfx-mgrd for started while it still loads the default application. It listens only after.
await_dfx_manager() {
    waited=0
    while grep -qs dfx-mgrd "$root"/proc/[0-9]*/comm && ! grep -qs 'dfx-mgrd\.socket$' "$root/proc/net/unix"; do
        if [ "$waited" -eq 60 ]; then
            echo "juggle: dfx-mgrd is not ready after a minute, and may yet replace the design" >&2
            return
        fi
        sleep 1
        waited=$((waited + 1))
    done
}

# Removing an overlay's folder succeeds even if the kernel keeps the overlay, so only the device tree tells.
is_applied() {
    find "$root/sys/firmware/devicetree/base/" -name firmware-name -exec grep -l juggle-static {} + 2>/dev/null |
        grep -q .
}

# The kernel refuses an overlay with a bitstream while another is applied, and a Kria starts with one.
unload_default_application() {
    if [ -n "$(other_overlays)" ] && command -v xmutil >/dev/null; then
        xmutil unloadapp >&2 || true
    fi
}

apply_overlay() {
    mkdir "$overlays/juggle"
    # Some kernels report a failure only by leaving the path empty.
    if ! printf juggle.dtbo >"$overlays/juggle/path" || [ "$(cat "$overlays/juggle/path")" != juggle.dtbo ] ||
        [ "$(cat "$manager/state")" != operating ]; then
        rmdir "$overlays/juggle" 2>/dev/null || true
        others=$(other_overlays)
        fail "the kernel did not take the overlay; see dmesg${others:+, and remove what holds the fabric: $others}"
    fi
}

set_clock() {
    rate=$(find "$root/sys/firmware/devicetree/base/" -path '*/juggle-clock/assigned-clock-rates' 2>/dev/null | head -n 1)
    if [ -n "$rate" ]; then
        "$here/set-clock.sh" $(($(od -An -N4 -tu4 --endian=big "$rate"))) ||
            echo "juggle: the clock is as the kernel left it; 'juggle doctor --self-check' measures it" >&2
    fi
}

if [ ! -f "$design/juggle.dtbo" ] || [ ! -f "$design/juggle.bin" ]; then
    fail "$design lacks juggle.dtbo or juggle.bin; docs/bring-up.md tells how to build them"
fi
[ -d "$overlays" ] || fail "there is no $overlays; mount configfs, on one of Xilinx's kernels"
[ -w "$overlays" ] || fail "this needs root; run it with sudo"
if juggle_is_running; then
    if same_build && still_loaded; then
        exit 0
    fi
    fail "Juggle has the board's devices open; stop it first, or run 'sudo systemctl restart juggle'"
fi

# Applying the overlay anew also sets the widths of a Kria's ports again.
[ ! -d "$overlays/juggle" ] || rmdir "$overlays/juggle"
if is_applied; then
    same_build || fail "another build is loaded, and the kernel did not remove its overlay; reboot, and try again"
    echo "juggle: the kernel did not remove the overlay, so only the bitstream is loaded again; see dmesg" >&2
fi
await_dfx_manager
unload_default_application
cp "$design/juggle.bin" "$firmware/juggle-static.bin"
cp "$design/juggle.dtbo" "$firmware/juggle.dtbo"
if [ -z "$root" ]; then
    modprobe u-dma-buf || echo "juggle: u-dma-buf did not load; 'juggle doctor' tells whether it is needed" >&2
fi

# The flags outlast a load, and apply to overlays too. After a partial load they would make this one partial.
[ ! -e "$manager/flags" ] || echo 0 >"$manager/flags"
if ! is_applied; then
    apply_overlay
elif ! printf juggle-static.bin >"$manager/firmware" || [ "$(cat "$manager/state")" != operating ]; then
    fail "the FPGA manager did not load the design; see dmesg"
fi
set_clock
"$here/bind-uio.sh"

# An attribute keeps its time only once that has been set.
if [ -e "$manager/firmware" ]; then
    mkdir -p "${loaded%/*}"
    touch "$manager/firmware"
    touch -r "$manager/firmware" "$loaded"
fi
