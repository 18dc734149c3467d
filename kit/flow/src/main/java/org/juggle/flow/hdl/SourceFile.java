package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that a file declares and uses. It only tells which files belong together; the tools do the parsing. */
public final class SourceFile {
    /** In the order in which they are preferred, where several declare one name. */
    public enum Language {
        VENDOR_IP,
        VERILOG,
        VHDL
    }

    static final Pattern INCLUDE = Pattern.compile("`include\\s*\"([^\"\n]+)\"");
    static final Pattern TABLE = Pattern.compile("\\$readmem[hb]\\s*\\(\\s*\"([^\"\n]+)\"\\s*,");

    private static final String LIFETIME = "\\s+(?:(?:automatic|static)\\s+)?(\\w+)";
    private static final Pattern MODULE = Pattern.compile("\\b(?:macro)?module" + LIFETIME);
    private static final Pattern PACKAGE = Pattern.compile("(?m)^[^\\w\n]*package" + LIFETIME + "\\s*;");
    private static final Pattern INTERFACE = Pattern.compile("(?m)^[^\\w\n]*interface" + LIFETIME);
    private static final Pattern TYPE_USED =
            Pattern.compile("(?<![\\w`$.'])([A-Za-z_]\\w*+)(?=\\s*#|::|(?:\\.\\w+)?\\s+[A-Za-z_\\\\`])");
    private static final Pattern TESTED = Pattern.compile("`(?:ifn?def|elsif)\\s+(\\w+)");
    private static final Pattern DECLARATION = Pattern.compile(
            "\\s*(?:(?:parameter|localparam)\\b.*|(?:input|output|inout|wire|reg|logic)\\b[^=]*)?", Pattern.DOTALL);
    private static final Pattern DEFINE = Pattern.compile("`define\\s+(\\w+)");
    private static final Pattern MACRO = Pattern.compile("`(\\w+)");
    private static final Pattern ENTITY = Pattern.compile("(?i)\\bentity\\s+(\\w+)\\s+is\\b");
    private static final Pattern VHDL_PACKAGE = Pattern.compile("(?i)\\b(?:package|context)\\s+(\\w+)\\s+is\\b");
    private static final Pattern VHDL_BODY =
            Pattern.compile("(?i)\\b(?:architecture\\s+\\w+\\s+of|package\\s+body)\\s+(\\w+)");
    private static final Pattern VHDL_USED = Pattern.compile("(?i)(?:\\bcomponent\\s+|\\w\\.|:\\s*)(\\w+)");
    private static final Pattern VHDL_LIBRARY = Pattern.compile("(?i)\\blibrary\\s+(\\w+)");

    private final Path path;
    private final Language language;
    private final String text;
    private final boolean isAsSaved;
    private final boolean hasSimulationCode;
    private final String code;
    private final Set<String> modules;
    private final Set<String> declared = new LinkedHashSet<>();
    private final Set<String> used;
    private final Set<String> macrosDefined;
    private final Set<String> macrosUsed;
    private final Set<String> macrosTested;

    SourceFile(Path path, Language language, String saved) {
        this.path = path;
        this.language = language;
        String cleaned = SavedText.cleaned(saved);
        String synthesized =
                language == Language.VENDOR_IP ? cleaned : SynthesisView.withoutSimulationCode(cleaned, language);
        this.text = language == Language.VHDL ? SynthesisView.withoutVendorLibraries(synthesized) : synthesized;
        this.isAsSaved = text.equals(saved);
        this.hasSimulationCode = !synthesized.equals(cleaned);
        this.code = SynthesisView.withoutComments(text, language);
        macrosDefined = all(DEFINE, code);
        macrosUsed = all(MACRO, code);
        macrosUsed.removeIf(
                name -> name.matches("ifn?def|els(e|if)|endif|define|undef|include|timescale|default_nettype"));
        macrosTested = all(TESTED, code);
        String withoutStrings = code.replaceAll("\"[^\"\n]*\"", "\"\"");
        modules = switch (language) {
            case VENDOR_IP -> FloatingPointIp.namesIn(text);
            case VERILOG -> all(MODULE, withoutStrings);
            case VHDL -> all(ENTITY, code);
        };
        declared.addAll(modules);
        if (language == Language.VERILOG) {
            declared.addAll(all(PACKAGE, code));
            declared.addAll(all(INTERFACE, code));
        } else {
            declared.addAll(all(VHDL_PACKAGE, code));
        }
        used = language == Language.VENDOR_IP
                ? new LinkedHashSet<>()
                : all(language == Language.VHDL ? VHDL_USED : TYPE_USED, withoutStrings);
        used.removeIf(this::declares);
    }

    /** Empty for a file of another kind. {@code path} is relative to {@code root}. */
    static Optional<SourceFile> read(Path root, Path path) throws IOException {
        String ending = path.getFileName().toString().toLowerCase(Locale.ROOT).replaceFirst(".*\\.", "");
        if (!Set.of("v", "sv", "vh", "svh", "vl", "vhd", "vhdl", "tcl").contains(ending)) {
            return Optional.empty();
        }
        String text = Files.readString(root.resolve(path), ISO_8859_1);
        if ((ending.equals("tcl") || ending.startsWith("vhd"))
                && !FloatingPointIp.namesIn(text).isEmpty()) {
            return Optional.of(new SourceFile(path, Language.VENDOR_IP, text));
        }
        return ending.equals("tcl")
                ? Optional.empty()
                : Optional.of(new SourceFile(path, ending.startsWith("vhd") ? Language.VHDL : Language.VERILOG, text));
    }

    static Set<String> all(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public Path path() {
        return path;
    }

    public Language language() {
        return language;
    }

    /** What synthesis reads of it. */
    public String text() {
        return text;
    }

    boolean isAsSaved() {
        return isAsSaved;
    }

    boolean hasSimulationCode() {
        return hasSimulationCode;
    }

    String textWithout(Set<String> hiddenModules) {
        StringBuilder rest = new StringBuilder(text);
        hiddenModules.forEach(
                module -> spansOf(module).forEach(span -> SynthesisView.blank(rest, span.start(), span.end())));
        return rest.toString();
    }

    /** There are several where a macro chooses among them. */
    private List<MatchResult> spansOf(String module) {
        return Pattern.compile("(?s)\\b(?:macro)?module\\s+(?:(?:automatic|static)\\s+)?" + Pattern.quote(module)
                        + "\\b(.*?)\\bendmodule\\b(?:\\s*:\\s*\\w+)?")
                .matcher(language == Language.VERILOG ? code : "")
                .results()
                .toList();
    }

    /** Is equal for two files that differ only in their comments and layout. */
    String essence() {
        return (language == Language.VENDOR_IP ? text : code).replaceAll("\\s+", "");
    }

    String essenceOf(String name) {
        List<MatchResult> spans = spansOf(name);
        return spans.isEmpty()
                ? essence()
                : spans.stream()
                        .map(span -> span.group().replaceAll("\\s+", ""))
                        .collect(Collectors.joining());
    }

    /** Whether a module has outputs and nothing that drives them, as in the files that Vivado calls stubs. */
    boolean isStub(String module) {
        if (language == Language.VHDL) {
            return modules.contains(module)
                    && code.split("(?i)\\bbegin\\b", -1).length == 2
                    && Pattern.compile("(?is):\\s*out\\b.*\\bbegin\\s+end\\b")
                            .matcher(code)
                            .find();
        }
        List<MatchResult> spans = spansOf(module);
        return !spans.isEmpty() && spans.stream().allMatch(span -> drivesNothing(span.group(1)));
    }

    private static boolean drivesNothing(String module) {
        String[] statements = module.replaceAll("\\(\\*[^)][^*]*\\*\\)", "").split(";", -1);
        return Stream.of(statements).skip(1).allMatch(DECLARATION.asMatchPredicate())
                && !module.contains("`include")
                && Pattern.compile("\\boutput\\b").matcher(module).find()
                && !Pattern.compile("(?s)\\boutput\\b.*=")
                        .matcher(statements[0])
                        .find();
    }

    /** The text without its comments, place for place. */
    public String code() {
        return code;
    }

    /** The code from where a module or an entity begins. */
    public String codeOf(String module) {
        return code.substring(startOf(module));
    }

    /** Its modules or entities. */
    public Set<String> modules() {
        return modules;
    }

    Set<String> declared() {
        return declared;
    }

    boolean declares(String name) {
        return language == Language.VERILOG
                ? declared.contains(name)
                : declared.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** Whether it has the architecture or package body of a name that it does not declare itself. */
    boolean completes(String name) {
        return language == Language.VHDL
                && !declares(name)
                && all(VHDL_BODY, code).stream().anyMatch(name::equalsIgnoreCase);
    }

    /** What may be another file's module, package or interface. */
    Set<String> used() {
        return used;
    }

    /** Its modules that have ports, as a testbench has not, and that it does not instantiate itself. */
    public List<String> tops() {
        return modules.stream()
                .filter(module -> hasPorts(module) && !instantiates(module))
                .toList();
    }

    boolean isTestbench() {
        return !modules.isEmpty() && modules.stream().noneMatch(this::hasPorts);
    }

    private boolean hasPorts(String module) {
        String bare = "(?i)\\bmodule\\s+%1$s\\s*(\\(\\s*\\)\\s*)?;|\\bentity\\s+%1$s\\s+is\\s+end\\b";
        return !Pattern.compile(bare.formatted(module)).matcher(code).find();
    }

    private boolean instantiates(String module) {
        String instance = language == Language.VHDL
                ? "(?i)(?:\\bcomponent\\s+|\\w\\.)%s\\b"
                : "(?<!module\\s{1,20})(?<![\\w.])%s(?:\\s*#\\s*\\(|\\s+\\w+\\s*[(\\[])";
        return Pattern.compile(instance.formatted(module)).matcher(code).find();
    }

    boolean hasPackage() {
        return language == Language.VERILOG && PACKAGE.matcher(code).find();
    }

    Set<String> includes() {
        return all(INCLUDE, code);
    }

    Set<String> macrosDefined() {
        return macrosDefined;
    }

    Set<String> macrosUsed() {
        return macrosUsed;
    }

    Set<String> macrosTested() {
        return macrosTested;
    }

    /** Those that it names outright. */
    Set<String> tables() {
        return all(TABLE, code);
    }

    boolean makesUpNamesOfTables() {
        return TABLE.matcher(code).replaceAll("").contains("$readmem");
    }

    Set<String> libraries() {
        return all(VHDL_LIBRARY, code.toLowerCase(Locale.ROOT));
    }

    /** Where a module begins in the code. */
    int startOf(String module) {
        Matcher found = Pattern.compile(
                        "(?i)\\b(?:module|entity)\\s+(?:automatic\\s+)?" + Pattern.quote(module) + "\\b")
                .matcher(code);
        return found.find() ? found.start() : 0;
    }

    /** Where a module first has a word, or -1. */
    int indexOf(String module, String word) {
        Matcher found = Pattern.compile("(?i)\\b" + Pattern.quote(word) + "\\b").matcher(code);
        return found.find(startOf(module)) ? found.start() : -1;
    }

    /** {@code FILE:LINE} of a position in the code. */
    public String placeAt(int index) {
        return path + ":"
                + (1 + code.chars().limit(index).filter(each -> each == '\n').count());
    }

    public String placeOf(String module) {
        return placeAt(startOf(module));
    }
}
