#!/bin/sh
# Gives each generic-uio node of the device tree its /dev/uio*. DESTDIR stands for the root.
#
# uio_pdrv_genirq takes such nodes by itself only if it was loaded with of_id, which can be neither read nor changed
# later. So one that was loaded earlier, or is built into the kernel, must be told of each.
set -eu

root=${DESTDIR:-}
[ -n "$root" ] || modprobe uio_pdrv_genirq of_id=generic-uio 2>/dev/null || true
for device in "$root"/sys/bus/platform/devices/*; do
    if [ ! -e "$device/driver" ] && grep -qs generic-uio "$device/of_node/compatible"; then
        echo uio_pdrv_genirq >"$device/driver_override"
        echo "${device##*/}" >"$root/sys/bus/platform/drivers_probe" || true
        [ -e "$device/driver" ] ||
            echo "juggle: uio_pdrv_genirq did not take ${device##*/}, so it has no /dev/uio*; see dmesg" >&2
    fi
done
[ -n "$root" ] || udevadm settle || true
