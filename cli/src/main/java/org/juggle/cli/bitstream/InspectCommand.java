package org.juggle.cli.bitstream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.Inspection;
import org.juggle.console.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Describes and checks a Xilinx bitstream. Exits with 1 if it is damaged.")
public final class InspectCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description =
                    "A .bit or .bin file, also inside gzip, an .xsa or a BOOT.bin; or an .rbt, .mcs or .hex file.")
    Path file = Path.of("");

    @Option(names = "--json", description = "Prints the same facts as JSON.")
    boolean json;

    @Override
    public Integer call() throws Failure {
        BitstreamReport report;
        try {
            report = BitstreamReport.of(Inspection.read(file));
        } catch (BitstreamException e) {
            throw new Failure(file + ": " + e.getMessage());
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        } catch (OutOfMemoryError e) {
            throw BitstreamFiles.tooLargeForHeap(file);
        }
        System.out.print(json ? report.toJson() : report.toText());
        // What cannot be checked is named as such, and is not known to be bad.
        if (report.damaged()) {
            throw new Failure(file + ": " + report.problem());
        }
        return 0;
    }
}
