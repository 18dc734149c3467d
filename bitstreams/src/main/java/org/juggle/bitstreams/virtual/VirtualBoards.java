package org.juggle.bitstreams.virtual;

import java.util.List;
import java.util.Map;

/** The simulated boards. */
public final class VirtualBoards {
    public static final String DEFAULT = "virtual";
    public static final String SINGLE = "virtual-single";
    public static final String NAMES = DEFAULT + " and " + SINGLE;

    /** By name, the regions that each offers. */
    public static final Map<String, List<VirtualRegion>> REGIONS =
            Map.of(DEFAULT, List.of(VirtualRegion.values()), SINGLE, List.of(VirtualRegion.R01));

    private VirtualBoards() {}

    public static boolean has(String name) {
        return REGIONS.containsKey(name);
    }

    /** For a name that is neither one of these nor a file's. */
    public static String unknown(String name) {
        return "there is no board '" + name + "'; the boards are " + NAMES + ", or a board file";
    }
}
