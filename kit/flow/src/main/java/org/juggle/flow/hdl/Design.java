package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.juggle.flow.hdl.SourceFile.Language;

/** A top module with all that it needs, made ready for the tools. Paths are relative to the sources' root. */
public final class Design {
    private static final String MODEL = "/META-INF/juggle-flow/rtl/vendor/floating_point_model.v";

    private final Sources sources;
    private final String top;
    private final SourceFile topFile;
    private final Needs needs;
    private final PreparedSources prepared;
    private final Map<String, String> parameters;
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
        this(sources, top, defines, Map.of(), work);
    }

    /** With values for the top's parameters, as Verilog writes them. */
    public Design(Sources sources, String top, List<String> defines, Map<String, String> parameters, Path work)
            throws IOException, DesignException, InterruptedException {
        this.sources = sources;
        this.top = top;
        this.topFile = sources.chooseTop(top);
        this.needs = new Needs(sources, topFile);
        this.defines = defines;
        this.parameters = parameters;
        this.work = work;
        Files.createDirectories(root().resolve(work));
        this.prepared = new PreparedSources(sources, needs, work.resolve("prepared"));
        refuseStubs();
        translateVhdl();
        modelVendorBlocks();
        if (needs.all().stream().anyMatch(SourceFile::hasSimulationCode)) {
            caveats.add("its code under translate_off is left out, as in synthesis");
        }
    }

    private void refuseStubs() throws IOException, DesignException, InterruptedException {
        for (Map.Entry<String, SourceFile> stub : needs.stubs().entrySet()) {
            String module = stub.getKey();
            // Beside its declaration. A macro may have left its instance out.
            if (module.equalsIgnoreCase(top)
                    || !filesIn(Language.VHDL).isEmpty()
                    || preprocessed().split("(?<![\\w.]|endmodule\\s{0,9}:\\s{0,9})" + module + "\\b", -1).length > 2) {
                throw new DesignException(stub.getValue().placeOf(module) + ": " + module + " is a stub: nothing that "
                        + "synthesis reads drives its outputs. Add its real source, or a model of it in Verilog");
            }
        }
    }

    private void translateVhdl() throws IOException, DesignException, InterruptedException {
        for (SourceFile file : filesIn(Language.VHDL)) {
            for (String entity : file.modules()) {
                boolean isTop = entity.equalsIgnoreCase(top);
                if (isTop
                        || filesIn(Language.VERILOG).stream()
                                .anyMatch(user -> user.used().stream().anyMatch(entity::equalsIgnoreCase))) {
                    Map<String, String> generics =
                            isTop ? parameters : Generics.givenTo(entity, filesIn(Language.VERILOG));
                    String verilog =
                            Ghdl.translate(root(), filesIn(Language.VHDL), entity, Generics.asOptions(generics), work);
                    make(entity + ".vhd.v", Generics.declaredIn(withoutStubs(verilog), entity, generics));
                }
            }
        }
        if (!madeFiles.isEmpty()) {
            caveats.add("its VHDL is simulated through " + Ghdl.version(root()) + ", and Vivado gets the VHDL itself");
        }
    }

    /** GHDL writes an empty module for a component without an entity. It would hide the one in Verilog, or its lack. */
    private String withoutStubs(String verilog) {
        SourceFile translation = new SourceFile(work, Language.VERILOG, verilog);
        return translation.textWithout(
                translation.modules().stream().filter(translation::isStub).collect(toSet()));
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

    public Map<String, String> parameters() {
        return parameters;
    }

    /** The files among the sources that are no HDL, needed or not. */
    public List<Path> otherFiles() {
        return sources.others();
    }

    /** Those that come first, though nothing includes them. */
    public List<Path> filesOfMacros() {
        return needs.filesOfMacros().stream().map(SourceFile::path).toList();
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

    /** The author's files that it may read with {@code $readmemh}. */
    public List<Path> tables() throws IOException {
        return Stream.concat(
                        needs.all().stream().flatMap(file -> needs.tablesOf(file).values().stream()),
                        sources.likelyTablesOf(needs.all()).stream())
                .distinct()
                .toList();
    }

    /** The same, under the names by which the tools ask for them. */
    public List<Path> preparedTables() throws IOException {
        return Stream.concat(prepared.tables().stream(), sources.likelyTablesOf(needs.all()).stream())
                .toList();
    }

    /** What a tool that reads only Verilog is to compile, in order. */
    List<Path> verilog() {
        return Stream.concat(needs.compiled().stream().map(prepared::pathOf), madeFiles.stream())
                .toList();
    }

    /** Of its sources and tables, which may lie outside the project. */
    public int digest() throws IOException {
        List<String> texts =
                new ArrayList<>(needs.all().stream().map(SourceFile::text).toList());
        for (Path table : tables()) {
            texts.add(SavedText.read(root().resolve(table)));
        }
        return texts.hashCode();
    }

    /** With these Verilator reads what Vivado's synthesis does. */
    List<String> optionsForVerilator() {
        List<String> options = new ArrayList<>(List.of("-DSYNTHESIS", "-UVERILATOR", "-Uverilator", "-Uverilator3"));
        prepared.includeFolders().forEach(folder -> options.add("-I" + folder));
        defines.forEach(define -> options.add("-D" + define));
        return options;
    }

    /** All its Verilog as Verilator reads it, without macros and comments. */
    public String preprocessed() throws IOException, DesignException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("verilator", "-E", "-P", "-Wno-fatal", "-Wno-lint"));
        command.addAll(optionsForVerilator());
        verilog().forEach(file -> command.add(Path.of(".").resolve(file).toString()));
        return Tool.run(root(), command);
    }

    /** The commands that have Yosys read it. */
    public List<String> readingByYosys() {
        List<String> script = new ArrayList<>();
        script.add("verilog_defaults -add"
                + prepared.includeFolders().stream().map(path -> " -I" + path).collect(joining())
                + defines.stream().map(define -> " -D" + define).collect(joining()));
        verilog()
                .forEach(file -> script.add(
                        "read_verilog -defer " + (file.toString().endsWith(".sv") ? "-sv \"" : "\"") + file + '"'));
        return script;
    }

    /** For Vivado: lines of a kind, a space, and a path or a define. */
    public List<String> manifest() throws IOException {
        List<String> lines = new ArrayList<>();
        for (SourceFile file : needs.compiled()) {
            lines.add((file.path().toString().matches("(?i).*\\.svh?") ? "sv " : "verilog ")
                    + prepared.pathForVivado(file));
        }
        filesIn(Language.VHDL).forEach(file -> lines.add("vhdl " + file.path()));
        int count = 0;
        for (FloatingPointIp block : vendorBlocks()) {
            lines.add("ip " + write("ip" + count++ + ".tcl", block.toTcl()));
        }
        preparedTables().forEach(table -> lines.add("table " + table));
        prepared.includeFolders().forEach(folder -> lines.add("include " + folder));
        defines.forEach(define -> lines.add("define " + define));
        return lines;
    }
}
