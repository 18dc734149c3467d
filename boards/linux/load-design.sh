#!/bin/sh
# Loads a static design, once after each boot, by applying its overlay. This replaces whatever the fabric holds;
# Juggle itself never does that. The folder holds juggle.dtbo and juggle.bin. DESTDIR stands for the root.
set -eu

fail() {
    echo "juggle: $*" >&2
    exit 1
}

if [ $# -ne 1 ]; then
    echo "usage: sudo $0 FOLDER" >&2
    exit 2
fi
firmware=${DESTDIR:-}/lib/firmware
overlays=${DESTDIR:-}/sys/kernel/config/device-tree/overlays

if [ ! -f "$1/juggle.dtbo" ] || [ ! -f "$1/juggle.bin" ]; then
    fail "$1 lacks juggle.dtbo or juggle.bin; docs/bring-up.md tells how to build them"
fi
[ -d "$overlays" ] || fail "there is no $overlays; mount configfs, on one of Xilinx's kernels"
[ -w "$overlays" ] || fail "this needs root; run it with sudo"
if [ -d "$overlays/juggle" ]; then
    cmp -s "$1/juggle.bin" "$firmware/juggle-static.bin" ||
        fail "another build is loaded; stop Juggle, run 'rmdir $overlays/juggle', and try again"
    exit 0
fi

cp "$1/juggle.bin" "$firmware/juggle-static.bin"
cp "$1/juggle.dtbo" "$firmware/juggle.dtbo"
if [ -z "${DESTDIR:-}" ]; then
    modprobe uio_pdrv_genirq of_id=generic-uio || true
    modprobe u-dma-buf || echo "juggle: u-dma-buf did not load; 'juggle doctor' tells whether it is needed" >&2
fi
mkdir "$overlays/juggle"
# Some kernels report a failure only by leaving the path empty.
if ! printf juggle.dtbo >"$overlays/juggle/path" || [ "$(cat "$overlays/juggle/path")" != juggle.dtbo ] ||
    [ "$(cat "${DESTDIR:-}/sys/class/fpga_manager/fpga0/state")" != operating ]; then
    rmdir "$overlays/juggle" 2>/dev/null || true
    fail "the kernel did not take the overlay; see dmesg, and on a Kria first run 'xmutil unloadapp'"
fi
[ -n "${DESTDIR:-}" ] || udevadm settle
