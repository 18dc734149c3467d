package org.juggle.cli.bitstream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.StaticDesign;
import org.juggle.console.Failure;
import org.juggle.console.RawText;
import org.juggle.console.files.Clashes;
import org.juggle.console.files.Output;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "stamp", description = "Records in partial bitstreams which static design they were built against.")
public final class StampCommand implements Callable<Integer> {
    @Option(
            names = "--static",
            required = true,
            paramLabel = "FILE|DIGEST",
            description = "Its full bitstream, or its SHA-256. The digest is printed, for the "
                    + "board file's static-design.")
    String staticDesign = "";

    @Parameters(
            arity = "1..*",
            paramLabel = "PARTIAL",
            description = "Each gets a new header, in place; its words stay. A .bin file takes the form of a .bit.")
    List<Path> partials = new ArrayList<>();

    @Override
    public Integer call() throws Failure {
        for (Path partial : partials) {
            new Clashes()
                    .reads(RawText.pathOfArgument(staticDesign))
                    .writes("stamping", partial)
                    .refuse();
        }
        StaticDesign design = design();
        // One that cannot be stamped leaves them all as they were.
        for (Path partial : partials) {
            stamped(partial, design);
        }
        for (Path partial : partials) {
            byte[] stamped = stamped(partial, design);
            try (Output output = Output.open(partial)) {
                output.write(stamped, stamped.length);
                output.commit();
            }
        }
        System.out.println(design.digest());
        return 0;
    }

    private StaticDesign design() throws Failure {
        Optional<StaticDesign> given = StaticDesign.parse(staticDesign);
        try {
            return given.isPresent() ? given.get() : StaticDesign.of(Path.of(staticDesign));
        } catch (IOException e) {
            throw Failure.cannot("read", staticDesign, e);
        }
    }

    private static byte[] stamped(Path partial, StaticDesign design) throws Failure {
        try {
            Bitstream bitstream = BitstreamFiles.read(partial);
            if (!bitstream.isPartial()) {
                throw new Failure(partial + " is a full bitstream; only partials are stamped");
            }
            return bitstream.stampedWith(design);
        } catch (BitstreamException e) {
            throw new Failure(partial + ": " + e.getMessage());
        } catch (OutOfMemoryError e) {
            throw BitstreamFiles.tooLargeForHeap(partial);
        }
    }
}
