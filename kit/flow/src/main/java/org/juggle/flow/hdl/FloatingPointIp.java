package org.juggle.flow.hdl;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An instance of Xilinx's Floating-Point Operator, which HLS leaves for Vivado to make. HLS's folder describes it in
 * Tcl, and its archive in VHDL that names an encrypted library. Both are read into the Tcl's settings.
 */
public final class FloatingPointIp {
    private static final Pattern CREATED =
            Pattern.compile("create_ip\\s(?=[^\n]*-name\\s+floating_point\\b)[^\n]*-module_name\\s+(\\w+)");
    private static final Pattern WRAPPED =
            Pattern.compile("(?is)\\blibrary\\s+floating_point_v.*?\\bentity\\s+(\\w+)\\s+is");
    private static final Pattern SETTING = Pattern.compile("config\\.(\\w+)\\s+[{\"]?([\\w-]+)");
    private static final Pattern GENERIC = Pattern.compile("\\b(c_\\w+)\\s*=>\\s*(\\d{1,4})\\b");

    /** The Tcl's name of each operation, the VHDL's, and the model's. */
    private static final List<List<String>> OPERATIONS = List.of(
            List.of("add_subtract", "c_has_add", "add"),
            List.of("add_subtract", "c_has_subtract", "add"),
            List.of("multiply", "c_has_multiply", "multiply"),
            List.of("divide", "c_has_divide", "divide"),
            List.of("square_root", "c_has_sqrt", "sqrt"),
            List.of("compare", "c_has_compare", "compare"),
            List.of("fixed_to_float", "c_has_fix_to_flt", "from fixed"),
            List.of("float_to_fixed", "c_has_flt_to_fix", "to fixed"),
            List.of("float_to_float", "c_has_flt_to_flt", "convert"));

    /** By their codes. */
    private static final List<String> COMPARISONS = List.of(
            "unordered",
            "less_than",
            "equal",
            "less_than_or_equal",
            "greater_than",
            "not_equal",
            "greater_than_or_equal",
            "condition_code",
            "programmable");

    /** The exponent's and the fraction's width. */
    private static final Map<String, List<Integer>> PRECISIONS = Map.of(
            "half", List.of(5, 11),
            "single", List.of(8, 24),
            "double", List.of(11, 53),
            "int32", List.of(32, 0),
            "uint32", List.of(32, 0),
            "int64", List.of(64, 0),
            "uint64", List.of(64, 0));

    private final SourceFile file;
    private final String name;
    private final Map<String, String> settings = new HashMap<>();

    public FloatingPointIp(SourceFile file, String name) {
        this.file = file;
        this.name = name;
        String text = file.text().toLowerCase(Locale.ROOT);
        int start = Math.max(0, text.indexOf("-module_name " + name.toLowerCase(Locale.ROOT)));
        SETTING.matcher(text.substring(start).split("create_ip", 2)[0])
                .results()
                .forEach(found -> settings.put(found.group(1), found.group(2)));
        if (settings.isEmpty()) {
            Map<String, Integer> generics = new HashMap<>();
            GENERIC.matcher(text)
                    .results()
                    .forEach(found -> generics.put(found.group(1), Integer.valueOf(found.group(2))));
            takeGenerics(generics);
        }
    }

    static Set<String> namesIn(String text) {
        Set<String> names = SourceFile.all(CREATED, text);
        names.addAll(SourceFile.all(WRAPPED, text));
        return names;
    }

    private void takeGenerics(Map<String, Integer> generics) {
        Set<String> on = Set.copyOf(generics.keySet().stream()
                .filter(key -> generics.getOrDefault(key, 0) != 0)
                .toList());
        settings.put("operation_type", "another_operation");
        OPERATIONS.stream()
                .filter(operation -> on.contains(operation.get(1)))
                .forEach(operation -> settings.put("operation_type", operation.get(0)));
        settings.put(
                "add_sub_value",
                !on.contains("c_has_subtract") ? "add" : on.contains("c_has_add") ? "both" : "subtract");
        settings.put(
                "c_compare_operation", COMPARISONS.get(Math.min(8, generics.getOrDefault("c_compare_operation", 8))));
        settings.put("c_latency", String.valueOf(generics.get("c_latency")));
        settings.put("maximum_latency", "false");
        settings.put("has_aclken", String.valueOf(on.contains("c_has_aclken")));
        settings.put("flow_control", generics.getOrDefault("c_throttle_scheme", 3) == 3 ? "nonblocking" : "blocking");
        for (String side : List.of("a", "result")) {
            int width = generics.getOrDefault("c_" + side + "_width", 0);
            int fraction = generics.getOrDefault("c_" + side + "_fraction_width", 0);
            boolean unsigned = side.equals("a") && on.contains("c_fixed_data_unsigned");
            settings.put(side + "_precision_type", unsigned ? "uint" + width : "custom");
            settings.put("c_" + side + "_exponent_width", String.valueOf(width - fraction));
            settings.put("c_" + side + "_fraction_width", String.valueOf(fraction));
        }
    }

    private String setting(String key, String byDefault) {
        return settings.getOrDefault(key, byDefault);
    }

    private int number(String key) throws DesignException {
        String value = setting(key, "");
        if (!value.matches("\\d{1,3}")) {
            throw lacksModel("states no " + key);
        }
        return Integer.parseInt(value);
    }

    private DesignException lacksModel(String why) {
        return new DesignException(file.path() + ":1: " + name + " is Xilinx's floating-point IP, and " + why
                + ". Juggle models add, subtract, multiply, divide, square root, compare and convert, without flow "
                + "control; for another, replace this file with a Verilog module of that name");
    }

    /** The exponent's and the fraction's width of {@code a} or {@code result}. */
    private List<Integer> format(String side) throws DesignException {
        List<Integer> named = PRECISIONS.get(setting(side + "_precision_type", "single"));
        return named != null
                ? named
                : List.of(number("c_" + side + "_exponent_width"), number("c_" + side + "_fraction_width"));
    }

    /** The bits of its first operand, or of its result if only that is floating-point. */
    public int floatingWidth() throws DesignException {
        List<Integer> format = format(operation().equals("from fixed") ? "result" : "a");
        return format.get(0) + format.get(1);
    }

    private int width() throws DesignException {
        return format("a").get(0) + format("a").get(1);
    }

    private String operation() throws DesignException {
        String type = setting("operation_type", "add_subtract");
        return OPERATIONS.stream()
                .filter(operation -> operation.get(0).equals(type))
                .findFirst()
                .orElseThrow(() -> lacksModel("does " + type.replace('_', ' ')))
                .get(2);
    }

    /** A module with the IP's name and ports, around {@code floating_point_model}. */
    String toVerilog() throws DesignException {
        String operation = operation();
        boolean converts = operation.endsWith("fixed") || operation.equals("convert");
        List<Integer> result = format(converts ? "result" : "a");
        int resultWidth = result.get(0) + result.get(1);
        if (!setting("flow_control", "blocking").equals("nonblocking") || Math.max(width(), resultWidth) > Long.SIZE) {
            throw lacksModel("has flow control, or more than 64 bits");
        }
        int comparison = COMPARISONS.indexOf(setting("c_compare_operation", "programmable"));
        String sum = setting("add_sub_value", "both");
        boolean compares = operation.equals("compare");
        boolean hasCode = compares ? comparison == 8 : operation.equals("add") && sum.equals("both");
        boolean hasB = !converts && !operation.equals("sqrt");
        int operand = wholeBytes(width());
        int answer = compares ? Byte.SIZE : wholeBytes(resultWidth);
        boolean hasEnable = Set.of("true", "1").contains(setting("has_aclken", "false"));
        List<String> ports = new ArrayList<>(List.of("input aclk", "input aclken", "input aresetn"));
        ports.add("input s_axis_a_tvalid, input [" + (operand - 1) + ":0] s_axis_a_tdata");
        ports.add("input s_axis_b_tvalid, input [" + (operand - 1) + ":0] s_axis_b_tdata");
        ports.add("input s_axis_operation_tvalid, input [7:0] s_axis_operation_tdata");
        ports.add("output m_axis_result_tvalid, output [" + (answer - 1) + ":0] m_axis_result_tdata");
        return """
                module %s (
                    %s
                );
                    floating_point_model #(
                        .OPERATION("%s"), .WIDTH(%s), .FRACTION(%s), .RESULT_WIDTH(%s), .RESULT_FRACTION(%s),
                        .UNSIGNED(%s), .LATENCY(%s)
                    ) model (
                        .clk(aclk), .enable(%s), .valid(s_axis_a_tvalid%s%s),
                        .a(s_axis_a_tdata), .b(s_axis_b_tdata), .code(%s),
                        .result_valid(m_axis_result_tvalid), .result(m_axis_result_tdata)
                    );
                endmodule
                """.formatted(
                name,
                String.join(",\n    ", ports),
                operation,
                width(),
                format("a").get(1),
                resultWidth,
                result.get(1),
                setting("a_precision_type", "").startsWith("uint") ? 1 : 0,
                number("c_latency"),
                hasEnable ? "aclken" : "1'b1",
                hasB ? " && s_axis_b_tvalid" : "",
                hasCode ? " && s_axis_operation_tvalid" : "",
                hasCode ? "s_axis_operation_tdata" : compares ? comparison << 3 : sum.equals("subtract") ? 1 : 0);
    }

    private static int wholeBytes(int bits) {
        return (bits + Byte.SIZE - 1) / Byte.SIZE * Byte.SIZE;
    }

    /** Has Vivado make the real one. */
    String toTcl() {
        if (CREATED.matcher(file.text()).find()) {
            return file.text();
        }
        StringBuilder tcl =
                new StringBuilder("create_ip -name floating_point -vendor xilinx.com -library ip -module_name " + name
                        + "\nset_property -dict [list");
        settings.keySet().stream()
                .sorted()
                .forEach(key -> tcl.append(" \\\n    CONFIG." + key + " " + requireNonNull(settings.get(key))));
        return tcl + "] [get_ips " + name + "]\nset_property generate_synth_checkpoint false [get_files " + name
                + ".xci]\ngenerate_target synthesis [get_files " + name + ".xci]\n";
    }
}
