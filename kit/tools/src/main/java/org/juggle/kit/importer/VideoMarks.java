package org.juggle.kit.importer;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Port;

/** Makes a call's array one frame of AXI4-Stream video: {@code tuser} starts it, and {@code tlast} ends each line. */
record VideoMarks(WrapperText wiring, ServiceDraft draft, OwnRegisters own) {
    private static final String COLUMNS = "(?i)(img|image|frame|src|in)?_?(cols|columns|width|hsize|w)(_?V|_?in)?";
    private static final String ROWS = "(?i)(img|image|frame|src|in)?_?(rows|height|vsize|h)(_?V|_?in)?";

    /** Other streams have a {@code tuser} too, often to mark a packet as bad. */
    static boolean isVideo(Bus input, Design design, List<String> namesOfValues, Directions directions) {
        Optional<Port> user = input.optional("tuser");
        if (user.isEmpty() || input.optional("tlast").isEmpty()) {
            return false;
        }
        return directions.isOpen(user.get())
                ? input.name().matches("(?i).*(vid|pix|img|image).*")
                        || namesOfValues.stream().anyMatch(name -> name.matches(COLUMNS) && name.length() > 1)
                        || design.files().stream()
                                .flatMap(file -> file.modules().stream())
                                .anyMatch(module -> module.contains("AXIvideo2"))
                : directions.says(user.get().name(), "frame");
    }

    /** Returns the register for the length of a line. The caller drives {@code NAME_ends_packet}. */
    String connect(Bus bus, String name) {
        OwnRegisters.Added line = own.writable("line_beats", 28);
        wiring.declare("wire", 1, name + "_ends_packet", name + "_starts_frame");
        wiring.instance(
                "socket_video_marks",
                name + "_marks",
                ".line_beats(" + line.signal() + ")",
                ".moves(" + wiring.pin(bus, "tvalid", "") + " && " + wiring.pin(bus, "tready", "1'b1") + ")",
                ".ends_packet(" + name + "_ends_packet)",
                ".starts_frame(" + name + "_starts_frame)",
                ".ends_line(" + wiring.pin(bus, "tlast", "") + ")");
        wiring.drive(bus.port("tuser"), name + "_starts_frame");
        return line.constant();
    }

    /** Once the method has all the core's own arguments. A beat has {@code beat} elements. */
    void draft(String input, int beat, String lineRegister) {
        String columns = draft.scalarNamed(COLUMNS).orElseGet(() -> draft.parameter("", "int", "width", 0));
        Optional<String> rows = draft.scalarNamed(ROWS);
        String line = "(long) " + columns + (beat == 1 ? "" : " * " + beat);
        draft.annotate("@Write(register = " + lineRegister + ", value = \"" + columns + "\")");
        draft.require(columns + " > 0");
        draft.require(rows.map(name -> input + ".length == " + line + " * " + name)
                .orElse(input + ".length % (" + line + ") == 0"));
        for (List<Integer> size : List.of(List.of(8, 8), List.of(21, 5), List.of(128, 96))) {
            draft.suggest(Map.of(
                    input,
                    "random*" + size.get(0) * size.get(1) * beat,
                    columns,
                    size.get(0).toString(),
                    rows.orElse(""),
                    size.get(1).toString()));
        }
        draft.guessed(input + " is one frame of video, in lines of " + columns + " beats. If it is no video, give "
                + "its tuser --port NAME=0");
    }
}
