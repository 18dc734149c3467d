package org.juggle.kit.design;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.juggle.flow.hdl.DesignException;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads an {@code .hwh} file, alone or in an {@code .xsa}. */
final class HandoffReader extends DefaultHandler {
    private static final int MAX_BYTES = 64 << 20;
    private static final int MAX_BLOCKS = 2048;
    private static final int MAX_DEPTH = 32;
    private static final int MAX_TEXT = 200;
    private static final int MAX_PIN_BITS = 4096;
    private static final String HOW_TO_GET_ONE =
            "Vivado writes one in hw_handoff, and into the .xsa of Export Hardware";

    private final Deque<String> open = new ArrayDeque<>();
    private final List<Block> blocks = new ArrayList<>();
    private String name = "";
    private String device = "";

    private HandoffReader() {}

    static Handoff read(Path file) throws DesignException, IOException {
        try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
            bytes.mark(2);
            boolean isArchive = bytes.read() == 'P' && bytes.read() == 'K';
            bytes.reset();
            Optional<Handoff> found = isArchive ? fromArchive(file) : parse(new Limited(bytes, MAX_BYTES));
            return found.orElseThrow(
                    () -> new DesignException(file + " has no block design with a Zynq's processing system"));
        } catch (SAXParseException e) {
            throw new DesignException(file + " is no .hwh or .xsa file, or is damaged: line " + e.getLineNumber() + ": "
                    + e.getMessage());
        } catch (SAXException e) {
            throw new DesignException(file + " is no .hwh file: " + e.getMessage() + "; " + HOW_TO_GET_ONE);
        }
    }

    /** It has a file for each SmartConnect too. */
    private static Optional<Handoff> fromArchive(Path file) throws IOException, SAXException {
        try (ZipFile archive = new ZipFile(file.toFile(), ISO_8859_1)) {
            long left = MAX_BYTES;
            for (ZipEntry entry : archive.stream().toList()) {
                if (entry.getName().endsWith(".hwh") && !entry.getName().startsWith("__MACOSX/")) {
                    Limited bytes = new Limited(archive.getInputStream(entry), left);
                    Optional<Handoff> found = parse(bytes);
                    if (found.isPresent()) {
                        return found;
                    }
                    left = bytes.left;
                }
            }
            return Optional.empty();
        }
    }

    private static Optional<Handoff> parse(InputStream bytes) throws IOException, SAXException {
        HandoffReader reader = new HandoffReader();
        try {
            SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            parsers.newSAXParser().parse(bytes, reader);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("every JRE's parser has this feature", e);
        }
        return reader.blocks.stream()
                .filter(Block::isProcessor)
                .findFirst()
                .map(processor -> new Handoff(reader.name, reader.device, processor, List.copyOf(reader.blocks)));
    }

    @Override
    public void startElement(String uri, String localName, String element, Attributes attributes) throws SAXException {
        if (open.isEmpty() && !element.equals("EDKSYSTEM")) {
            throw new SAXException("its root element is not EDKSYSTEM");
        }
        if (open.size() == MAX_DEPTH || blocks.size() > MAX_BLOCKS) {
            throw new SAXException("it has more than " + MAX_DEPTH + " levels or " + MAX_BLOCKS + " blocks");
        }
        open.addLast(element);
        switch (String.join("/", open)) {
            case "EDKSYSTEM/SYSTEMINFO" -> {
                name = text(attributes, "NAME");
                device = text(attributes, "DEVICE");
            }
            case "EDKSYSTEM/MODULES/MODULE" -> blocks.add(block(attributes));
            case "EDKSYSTEM/MODULES/MODULE/PARAMETERS/PARAMETER" ->
                current().parameters.putIfAbsent(upperCase(attributes, "NAME"), text(attributes, "VALUE"));
            case "EDKSYSTEM/MODULES/MODULE/PORTS/PORT" -> current().pins.add(pin(attributes));
            case "EDKSYSTEM/MODULES/MODULE/BUSINTERFACES/BUSINTERFACE" -> {
                Block.Bus bus = bus(attributes);
                (bus.net().isEmpty() ? current().looseBuses : current().buses).add(bus);
            }
            case "EDKSYSTEM/MODULES/MODULE/MEMORYMAP/MEMRANGE" ->
                range(attributes).ifPresent(current().ranges::add);
            default -> {}
        }
    }

    @Override
    public void endElement(String uri, String localName, String element) {
        open.removeLast();
    }

    private Block current() {
        return blocks.get(blocks.size() - 1);
    }

    private static Block block(Attributes attributes) {
        return new Block(
                text(attributes, "INSTANCE"),
                text(attributes, "MODTYPE"),
                raw(attributes, "VLNV").matches("xilinx\\.com:(ip|inline_hdl):.*"),
                raw(attributes, "BDTYPE").equals("RBD"));
    }

    private static Block.Pin pin(Attributes attributes) {
        long width = Math.abs(number(attributes, "LEFT") - number(attributes, "RIGHT")) + 1;
        return new Block.Pin(
                text(attributes, "NAME"),
                raw(attributes, "DIR").equals("O"),
                raw(attributes, "SIGNAME"),
                (int) Math.min(width, MAX_PIN_BITS),
                text(attributes, "SIGIS").toLowerCase(Locale.ROOT),
                upperCase(attributes, "POLARITY") + upperCase(attributes, "SENSITIVITY"),
                hertz(raw(attributes, "CLKFREQUENCY")));
    }

    /** Some are written as {@code 1e+08}, or with a fraction. */
    private static long hertz(String text) {
        return text.matches("\\d{1,12}(\\.\\d{0,12})?([eE]\\+?0?\\d)?") ? Math.round(Double.parseDouble(text)) : 0;
    }

    private static Block.Bus bus(Attributes attributes) {
        String net = raw(attributes, "BUSNAME");
        String protocol = raw(attributes, "VLNV");
        return new Block.Bus(
                text(attributes, "NAME"),
                net.equals("__NOC__") ? "" : net,
                raw(attributes, "TYPE").matches("MASTER|INITIATOR"),
                protocol.contains(":axis"),
                protocol.contains(":aximm"));
    }

    private static Optional<Block.Range> range(Attributes attributes) {
        long address = number(attributes, "BASEVALUE");
        long bytes = number(attributes, "HIGHVALUE") + 1 - address;
        return address == 0 || bytes <= 0
                ? Optional.empty()
                : Optional.of(new Block.Range(
                        text(attributes, "INSTANCE"),
                        text(attributes, "SLAVEBUSINTERFACE"),
                        address,
                        bytes,
                        raw(attributes, "MEMTYPE").equals("MEMORY")));
    }

    private static String raw(Attributes attributes, String key) {
        return requireNonNullElse(attributes.getValue(key), "");
    }

    /** It goes into generated files, where it must stay a name. */
    private static String text(Attributes attributes, String key) {
        String raw = raw(attributes, key);
        return raw.substring(0, Math.min(raw.length(), MAX_TEXT)).replaceAll("[^\\w.-]", "_");
    }

    private static String upperCase(Attributes attributes, String key) {
        return text(attributes, key).toUpperCase(Locale.ROOT);
    }

    private static long number(Attributes attributes, String key) {
        return Block.number(raw(attributes, key), 0);
    }

    private static final class Limited extends FilterInputStream {
        private long left;

        Limited(InputStream source, long bytes) {
            super(source);
            left = bytes;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            left -= Math.max(0, count);
            if (left < 0) {
                throw new IOException("its design takes more than " + (MAX_BYTES >> 20) + " megabytes");
            }
            return count;
        }
    }
}
