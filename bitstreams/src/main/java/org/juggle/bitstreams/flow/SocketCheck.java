package org.juggle.bitstreams.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares a core's ports with those of {@code socket_ports.vh}, as Yosys reads both. */
final class SocketCheck {
    private static final Pattern PORT =
            Pattern.compile("(?m)(?:^ *attribute \\\\src \"([^\"]*:\\d+)\\.[^\"]*\"\n)?^ *wire (?:width (\\d+) "
                    + ")?.*?(input|output|inout) \\d+ .*?\\\\(\\S+)$");

    private record Port(String shape, @Nullable String place) {}

    private SocketCheck() {}

    static void check(Workshop workshop, CoreSource core) throws IOException, FlowException, InterruptedException {
        Path model = Workshop.FOLDER.resolve("socket.v");
        workshop.write(model, "module socket (\n`include \"socket_ports.vh\"\n);\nendmodule\n".getBytes(UTF_8));
        Map<String, Port> socket = portsOf(workshop, model, "socket");
        Map<String, Port> found = portsOf(workshop, core.file(), core.top());
        List<String> problems = new ArrayList<>();
        socket.forEach((name, wanted) -> {
            if (!found.containsKey(name)) {
                problems.add(core.place() + core.top() + " lacks the socket's port " + wanted.shape + name);
            }
        });
        found.forEach((name, port) -> {
            Port wanted = socket.get(name);
            String place = port.place == null ? core.place() : port.place + ": ";
            if (wanted == null) {
                problems.add(place + "the socket has no port " + name);
            } else if (!wanted.shape.equals(port.shape)) {
                problems.add(place + "the socket has " + wanted.shape + name + ", not " + port.shape + name);
            }
        });
        if (!problems.isEmpty()) {
            throw new FlowException(
                    String.join("\n", problems) + "\n`include \"socket_ports.vh\" gives a core the right ports");
        }
    }

    private static Map<String, Port> portsOf(Workshop workshop, Path file, String top)
            throws IOException, FlowException, InterruptedException {
        String includes =
                workshop.libraries().stream().map(folder -> " -I" + folder).collect(joining());
        String modules =
                workshop.run("yosys", "-q", "-p", "read_verilog -lib" + includes + " " + file + "; write_rtlil");
        int start = modules.indexOf("module \\" + top + "\n");
        if (start < 0) {
            throw new FlowException(file + ":1: it has no module " + top);
        }
        Map<String, Port> ports = new TreeMap<>();
        for (Matcher port = PORT.matcher(modules.substring(start, modules.indexOf("\nend", start))); port.find(); ) {
            String range = port.group(2) == null ? "" : "[" + (Integer.parseInt(port.group(2)) - 1) + ":0] ";
            ports.put(port.group(4), new Port(port.group(3) + " " + range, port.group(1)));
        }
        return ports;
    }
}
