#!/bin/sh
# Installs the service without enabling it. The group juggle gets the board and administers the service, and the group
# juggle-users may call its services.
# With DESTDIR set it only writes files, under that folder.
set -eu

if [ $# -ne 1 ] || [ ! -f "$1" ]; then
    echo "usage: sudo $0 BOARD-FILE" >&2
    exit 2
fi
if [ -z "${DESTDIR:-}" ] && [ "$(id -u)" -ne 0 ]; then
    echo "juggle: this needs root; run it with sudo" >&2
    exit 1
fi
here=$(dirname -- "$(readlink -f -- "$0")")
board=$(readlink -f -- "$1")
etc=${DESTDIR:-}/etc

# The service sees no JAVA_HOME but that of /etc/default/juggle. This fails with the name of the package to install.
if [ -z "${DESTDIR:-}" ] && ! grep -qs '^JAVA_HOME=' /etc/default/juggle; then
    env -u JAVA_HOME "${here%/boards/linux}/bin/juggle" --version >/dev/null
fi

# For sed's replacement, and then for systemd.
escaped() { printf %s "$1" | sed 's/[\\&|]/\\&/g; s/%/%%/g'; }

mkdir -p "$etc/udev/rules.d" "$etc/modprobe.d" "$etc/systemd/system" "${DESTDIR:-}/lib/firmware/juggle"
cp "$here/70-juggle.rules" "$etc/udev/rules.d"
# PYNQ's own node, fabric, has the first interrupt. A design that uses that line has to share the node.
if grep -Eiq '^[^#]*interrupt[[:space:]]*=[^#]*\<fabric\>' "$board"; then
    echo 'SUBSYSTEM=="uio", ATTR{name}=="fabric*", GROUP="juggle", MODE="0660"' >>"$etc/udev/rules.d/70-juggle.rules"
fi
echo "options uio_pdrv_genirq of_id=generic-uio" >"$etc/modprobe.d/juggle.conf"
# XDMA's driver would end a transfer after 10 s, whatever its deadline, and leave it in the engine.
if grep -Eiq '^[^#]*stream-driver[[:space:]]*=[[:space:]]*"?xdma' "$board"; then
    echo "options xdma h2c_timeout=0 c2h_timeout=0" >>"$etc/modprobe.d/juggle.conf"
    for timeout in "${DESTDIR:-}"/sys/module/xdma/parameters/[ch]2[ch]_timeout; do
        [ ! -e "$timeout" ] || echo 0 >"$timeout"
    done
fi

# The design lies beside the full bitstream that the board file names, or else beside the board file.
named=$(sed -n 's/^[[:space:]]*static-design[[:space:]]*=[[:space:]]*//Ip' "$board" |
    sed -e 's/^"\([^"]*\)".*/\1/;t' -e 's/[[:space:]]\{1,\}#.*//;s/[[:space:]]*$//')
design=$(cd "${board%/*}/" && dirname -- "$(readlink -m -- "${named:-none}")")
loading='/^ExecStartPre=.*bind-uio/d'
if [ ! -f "$design/juggle.dtbo" ]; then
    echo "There is no $design/juggle.dtbo, so the service will not load the static design itself."
    loading='/^ExecStartPre=.*load-design/d'
fi
sed -e 1d -e "$loading" -e "s|@HOME@|$(escaped "${here%/boards/linux}")|" -e "s|@BOARD@|$(escaped "$board")|" \
    -e "s|@DESIGN@|$(escaped "$design")|" "$here/juggle.service" >"$etc/systemd/system/juggle.service"
"$here/bind-uio.sh"
[ -z "${DESTDIR:-}" ] || exit 0

getent group juggle >/dev/null || groupadd --system juggle
getent group juggle-users >/dev/null || groupadd --system juggle-users
getent passwd juggle >/dev/null || useradd --system --gid juggle --home-dir /var/lib/juggle --shell /bin/false juggle
chgrp juggle /lib/firmware/juggle
chmod 2775 /lib/firmware/juggle
udevadm control --reload
udevadm trigger --subsystem-match=uio --subsystem-match=u-dma-buf --subsystem-match=fpga_manager \
    --subsystem-match=xdevcfg --subsystem-match=xilinx_config --subsystem-match=gpio \
    --subsystem-match=xillybus --subsystem-match=xdma
systemctl daemon-reload
echo "To administer Juggle, which is as good as root: 'sudo usermod -aG juggle \$USER', and log in again."
echo "To let a program only use its services: 'sudo usermod -aG juggle-users NAME'."
echo "Start the service, now and at each boot, with 'sudo systemctl enable --now juggle'."
echo "Open its shell with 'juggle shell --socket /run/juggle/socket'."
