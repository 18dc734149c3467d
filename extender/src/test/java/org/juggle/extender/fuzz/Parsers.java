package org.juggle.extender.fuzz;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.ColumnRanges;
import org.juggle.bitstreams.Floorplan;
import org.juggle.bitstreams.Footprint;
import org.juggle.bitstreams.Geometry;
import org.juggle.bitstreams.Inspection;
import org.juggle.bitstreams.StaticDesign;
import org.juggle.board.file.BoardFile;
import org.juggle.board.file.BoardFileException;
import org.juggle.extender.descriptor.DescriptorException;
import org.juggle.extender.descriptor.DescriptorParser;

/** What Jazzer calls. Only a parser's own exception may come out, and only so much may be allocated. */
public enum Parsers {
    BITSTREAM(8) {
        @Override
        void parse(byte[] file) throws Exception {
            try {
                Inspection inspection = Inspection.of(file);
                inspection.header().flatMap(StaticDesign::recordedIn);
                inspection.footprint();
            } catch (BitstreamException refused) {
                // As it should.
            }
        }

        @Override
        void use(byte[] file) throws Exception {
            try {
                Bitstream bitstream = Bitstream.parse(file);
                Footprint region = ColumnRanges.parse(Geometry.XC7Z020, "logic row 1 columns 26-27");
                List<Floorplan.Area> areas = List.of(new Floorplan.Area("r0", region, false, 1));
                Bitstream.parse(bitstream.stampedWith(new StaticDesign("0".repeat(64))));
                new Floorplan(bitstream.idcode(), null, areas).areaOf(bitstream);
            } catch (BitstreamException refused) {
                // As it should.
            }
        }
    },
    DESCRIPTOR(64) {
        private final DescriptorParser parser = new DescriptorParser();

        @Override
        void parse(byte[] file) throws Exception {
            try {
                parser.parse(new ByteArrayInputStream(file));
            } catch (DescriptorException refused) {
                // As it should.
            }
        }
    },
    BOARD_FILE(1024) {
        @Override
        void parse(byte[] file) {
            try {
                // It opens none of the files that it names.
                BoardFile.parse(Path.of("fuzzed.board"), file);
            } catch (BoardFileException refused) {
                // As it should.
            }
        }
    };

    private static final long FIXED_BYTES = 512 << 10;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** This counts garbage too, of which text makes much. {@link #main} bounds what is live. */
    private final int allocatedPerByte;

    Parsers(int allocatedPerByte) {
        this.allocatedPerByte = allocatedPerByte;
    }

    abstract void parse(byte[] file) throws Exception;

    void use(byte[] file) throws Exception {}

    private long allocatedBy(byte[] file) throws Exception {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        parse(file);
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    void check(byte[] file) throws Exception {
        long limit = FIXED_BYTES + (long) allocatedPerByte * file.length;
        // The first time may have loaded classes.
        if (allocatedBy(file) > limit && allocatedBy(file) > limit) {
            throw new AssertionError(file.length + " bytes made it allocate " + allocatedBy(file));
        }
        use(file);
    }

    public static void fuzzerTestOneInput(byte[] file) throws Exception {
        valueOf(System.getenv("PARSER")).check(file);
    }

    /** Parses files, in whatever heap it is given. */
    public static void main(String[] arguments) throws Exception {
        for (String file : List.of(arguments).subList(1, arguments.length)) {
            valueOf(arguments[0]).parse(Files.readAllBytes(Path.of(file)));
        }
    }
}
