package org.juggle.cli.bitstream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.juggle.console.Failure;
import org.juggle.flow.hdl.DesignException;
import org.juggle.kit.design.BlockDesign;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "board",
        description = "Drafts a board file from a Vivado block design. TODO marks what the design does not tell, and "
                + "what Juggle cannot drive is named.")
public final class BoardCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The design's .hwh file, or an .xsa that holds it.")
    Path file = Path.of("");

    @Option(names = "--overlay", description = "Prints the device-tree overlay for that board file instead.")
    boolean overlay;

    @Override
    public Integer call() throws Failure {
        BlockDesign design;
        try {
            design = new BlockDesign(file);
        } catch (DesignException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        }
        System.out.print(overlay ? design.overlay() : design.boardFile());
        if (!design.hasCores()) {
            throw new Failure(file + " has no core that Juggle can drive");
        }
        return 0;
    }
}
