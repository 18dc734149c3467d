package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.juggle.flow.hdl.SourceFile.Language;

/** A top module with all that it needs, made ready for the tools. Paths are relative to the sources' root. */
public final class Design {
    private static final String MODEL = "/META-INF/juggle-flow/rtl/vendor/floating_point_model.v";

    private final Sources sources;
    private final String top;
    private final SourceFile topFile;
    private final Sources.Needs needs;
    private final Path work;
    private final List<String> defines;
    private final List<Path> madeFiles = new ArrayList<>();
    private final List<String> caveats = new ArrayList<>();

    /**
     * Translates what is not Verilog, into {@code work}.
     *
     * @param defines each {@code NAME} or {@code NAME=VALUE}
     */
    public Design(Sources sources, String top, List<String> defines, Path work)
            throws IOException, DesignException, InterruptedException {
        this.sources = sources;
        this.top = top;
        this.topFile = sources.declaring(top).orElseThrow(() -> new DesignException("there is no module " + top));
        this.needs = sources.neededBy(topFile);
        this.defines = defines;
        this.work = work;
        Files.createDirectories(root().resolve(work));
        translateVhdl();
        modelVendorBlocks();
    }

    private void translateVhdl() throws IOException, DesignException, InterruptedException {
        for (SourceFile file : filesIn(Language.VHDL)) {
            for (String entity : file.modules()) {
                if (entity.equalsIgnoreCase(top)
                        || filesIn(Language.VERILOG).stream()
                                .anyMatch(user -> user.used().stream().anyMatch(entity::equalsIgnoreCase))) {
                    make(entity + ".vhd.v", Ghdl.translate(root(), filesIn(Language.VHDL), entity, work));
                }
            }
        }
        if (!madeFiles.isEmpty()) {
            caveats.add("its VHDL is simulated through " + Ghdl.version(root()) + ", and Vivado gets the VHDL itself");
        }
    }

    private void modelVendorBlocks() throws IOException, DesignException {
        if (vendorBlocks().isEmpty()) {
            return;
        }
        StringBuilder models = new StringBuilder("/* verilator lint_off WIDTH */\n/* verilator lint_off UNUSED */\n");
        for (FloatingPointIp block : vendorBlocks()) {
            models.append(block.toVerilog());
        }
        make("vendor_blocks.v", models.toString());
        try (InputStream model = requireNonNull(Design.class.getResourceAsStream(MODEL))) {
            make("floating_point_model.v", new String(model.readAllBytes(), ISO_8859_1));
        }
        caveats.add(
                "its floating point is a model of Xilinx's IP, which takes subnormal numbers for zero; Java does not");
    }

    private void make(String name, String text) throws IOException {
        madeFiles.add(write(name, text));
    }

    Path write(String name, String text) throws IOException {
        Files.writeString(root().resolve(work).resolve(name), text, ISO_8859_1);
        return work.resolve(name);
    }

    public Path root() {
        return sources.root();
    }

    public Path work() {
        return work;
    }

    public String top() {
        return top;
    }

    public SourceFile topFile() {
        return topFile;
    }

    public List<String> defines() {
        return defines;
    }

    /** Every source, includes too. */
    public List<SourceFile> files() {
        return List.copyOf(needs.all());
    }

    private List<SourceFile> filesIn(Language language) {
        return needs.all().stream().filter(file -> file.language() == language).toList();
    }

    public List<FloatingPointIp> vendorBlocks() {
        return filesIn(Language.VENDOR_IP).stream()
                .flatMap(file -> file.modules().stream().map(name -> new FloatingPointIp(file, name)))
                .toList();
    }

    /** Where simulation may differ from the real thing. */
    public List<String> caveats() {
        return caveats;
    }

    public List<Path> includeFolders() {
        return sources.includeFolders(needs.all());
    }

    public List<Path> tables() throws IOException {
        return sources.tablesOf(needs.all());
    }

    private List<Path> ownVerilog() {
        Set<SourceFile> ordered = new LinkedHashSet<>(needs.first());
        ordered.addAll(filesIn(Language.VERILOG));
        // A package that is included must still come before the others that import it.
        ordered.removeIf(file -> needs.included().contains(file)
                && !(file.hasPackage() && file.code().contains("`ifndef")));
        return ordered.stream().map(SourceFile::path).toList();
    }

    /** What a tool that reads only Verilog is to compile, in order. */
    public List<Path> verilog() {
        return Stream.concat(ownVerilog().stream(), madeFiles.stream()).toList();
    }

    /** For Vivado, which gets the sources as they are: lines of a kind, a space, and a path or a define. */
    public List<String> manifest() throws IOException {
        List<String> lines = new ArrayList<>();
        ownVerilog().forEach(file -> lines.add((file.toString().matches("(?i).*\\.svh?") ? "sv " : "verilog ") + file));
        filesIn(Language.VHDL).forEach(file -> lines.add("vhdl " + file.path()));
        int count = 0;
        for (FloatingPointIp block : vendorBlocks()) {
            lines.add("ip " + write("ip" + count++ + ".tcl", block.toTcl()));
        }
        tables().forEach(table -> lines.add("table " + table));
        includeFolders().forEach(folder -> lines.add("include " + folder));
        defines.forEach(define -> lines.add("define " + define));
        return lines;
    }
}
