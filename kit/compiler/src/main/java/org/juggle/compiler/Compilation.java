package org.juggle.compiler;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Offload;
import org.juggle.compiler.graph.Op;

/**
 * A compiled service.
 *
 * @param forms by pass, the plan's calls as they were afterwards
 * @param modules the Verilog of each module, by name
 * @param version what the core answers in its version register
 */
public record Compilation(
        Plan plan, Map<String, List<Plan.Call>> forms, List<Design> designs, Map<String, String> modules, int version) {
    /** A sentence for each kernel that a method uses. */
    public List<String> describeCall(int method) {
        return plan.calls()
                .get(method)
                .graph()
                .allNodes()
                .filter(node -> node.op == Op.OFFLOAD)
                .map(node -> ((Offload) requireNonNull(node.detail)).kernel())
                .distinct()
                .map(kernel -> designs.get(kernel).describe())
                .toList();
    }
}
