package org.juggle.kit.design;

import java.io.IOException;
import java.nio.file.Path;
import org.juggle.flow.hdl.DesignException;

/** A Vivado block design, from which a board file and its overlay are drafted. */
public final class BlockDesign {
    private final DrivableParts parts;

    /** Takes an {@code .hwh} file, or an {@code .xsa} that holds one. */
    public BlockDesign(Path handoff) throws DesignException, IOException {
        this.parts = DrivableParts.of(HandoffReader.read(handoff));
    }

    public boolean hasCores() {
        return !parts.units().isEmpty();
    }

    public String boardFile() {
        return BoardDraft.of(parts);
    }

    public String overlay() {
        return OverlayDraft.of(parts);
    }
}
