package org.juggle.flow;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Port;

/** Compares a core's ports with those of {@code socket_ports.vh}, and of the memory port if it has any of that. */
final class SocketCheck {
    private static final Pattern PORT = Pattern.compile("(?m)^ +(input|output) +wire +(?:\\[ ?(\\d+):0] )?(\\w+)");

    private SocketCheck() {}

    static boolean hasMemoryPort(List<Port> ports) {
        return ports.stream().anyMatch(port -> port.name().startsWith("m_axi_"));
    }

    static void check(BuildFolder buildFolder, CoreSource core, List<Port> ports) throws IOException, DesignException {
        String header = hasMemoryPort(ports) ? "memory_socket_ports.vh" : "socket_ports.vh";
        Map<String, String> missing = new TreeMap<>();
        for (String file : List.of(header, "socket_ports.vh")) {
            PORT.matcher(Files.readString(
                            buildFolder.project.resolve(BuildFolder.RTL).resolve("common/" + file)))
                    .results()
                    .forEach(port -> missing.put(
                            port.group(3),
                            port.group(1)
                                    + (port.group(2) == null ? " " : " [" + port.group(2) + ":0] ")
                                    + port.group(3)));
        }
        List<String> problems = new ArrayList<>();
        for (Port port : ports) {
            String wanted = missing.remove(port.name());
            if (wanted == null) {
                problems.add(port.place() + ": the socket has no port " + port.name());
            } else if (!wanted.equals(port.declaration())) {
                problems.add(port.place() + ": the socket has " + wanted + ", not " + port.declaration());
            }
        }
        missing.values().forEach(port -> problems.add(core.place() + core.top() + " lacks the socket's port " + port));
        if (!problems.isEmpty()) {
            throw new DesignException(String.join("\n", problems) + "\n`include \"" + header
                    + "\" gives a core the right ports, and juggle import wraps one that has others");
        }
    }
}
