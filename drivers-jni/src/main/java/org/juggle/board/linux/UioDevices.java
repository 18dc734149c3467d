package org.juggle.board.linux;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.juggle.board.driver.BoardException;
import org.juggle.board.file.BoardFile.Window;
import org.juggle.board.file.Interrupt;

/** The UIO devices that sysfs lists. Their numbers change from boot to boot, so they are found by address or name. */
public final class UioDevices {
    private static final String REMEDY =
            "apply the design's device-tree overlay with boards/linux/load-design.sh, which binds its nodes to UIO";

    /** The node that PYNQ's images bring, on the fabric's first interrupt and first 64 KiB. */
    private static final String PYNQS = "fabric";

    /** One of a device's maps. */
    public record Mapping(Path device, int index, long address, long size) {}

    private final List<Mapping> mappings = new ArrayList<>();
    private final Map<Path, String> names = new TreeMap<>();
    private final Set<Path> forbidden = new HashSet<>();

    public UioDevices(Kernel kernel) throws BoardException {
        for (Path entry : kernel.list("sys/class/uio")) {
            Path device = kernel.path("dev").resolve(entry.getFileName());
            if (!kernel.mayUse(device)) {
                forbidden.add(device);
            }
            names.put(device, kernel.readText(entry.resolve("name")));
            for (int index = 0; Files.isDirectory(entry.resolve("maps/map" + index)); index++) {
                Path map = entry.resolve("maps/map" + index);
                mappings.add(new Mapping(
                        device, index, kernel.readNumber(map.resolve("addr")), kernel.readNumber(map.resolve("size"))));
            }
        }
    }

    /** A map that holds the window. Juggle's own nodes come first, then those that may be opened, then small ones. */
    public Mapping holding(Window window) throws BoardException {
        return mappings.stream()
                .filter(map -> map.address <= window.address() && map.size <= Integer.MAX_VALUE)
                .filter(map -> window.address() + window.bytes() <= map.address + map.size)
                .min(Comparator.comparing((Mapping map) ->
                                !names.getOrDefault(map.device, "").startsWith("juggle"))
                        .thenComparing(map -> forbidden.contains(map.device))
                        .thenComparingLong(Mapping::size))
                .orElseThrow(() -> new BoardException(
                        window.origin()
                                .error(String.format(
                                        "no UIO device maps the 0x%X bytes at 0x%08X; %s",
                                        window.bytes(), window.address(), REMEDY)),
                        Linux.ENOENT));
    }

    public Path named(Interrupt.Direct line) throws BoardException {
        for (String name : line.devices()) {
            List<Path> found = devicesNamed(name);
            if (found.size() > 1) {
                throw new BoardException(line.origin()
                        .error(found.size() + " UIO devices are named " + name
                                + "; give their nodes names of their own"));
            }
            if (found.size() == 1) {
                return found.get(0);
            }
        }
        String remedy = names.values().stream().allMatch(name -> name.startsWith(PYNQS))
                ? REMEDY
                : "there are " + String.join(", ", names.values())
                        + (devicesNamed(PYNQS).isEmpty()
                                ? ""
                                : ". PYNQ's node fabric has the fabric's first interrupt, and no other node can: if "
                                        + "this is that line, name fabric here");
        throw new BoardException(
                line.origin().error("no UIO device is named " + line.origin().value() + "; " + remedy), Linux.ENOENT);
    }

    /** Some kernels leave the unit address in the name. */
    private List<Path> devicesNamed(String name) {
        return names.entrySet().stream()
                .filter(device ->
                        device.getValue().equals(name) || device.getValue().startsWith(name + "@"))
                .map(Map.Entry::getKey)
                .toList();
    }
}
