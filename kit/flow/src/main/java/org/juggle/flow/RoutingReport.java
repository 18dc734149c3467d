package org.juggle.flow;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.juggle.flow.hdl.DesignException;

/** {@code RoutingReport CHECKOUT NEXTPNR [NAME...]}: routes our own designs, and fails if one has become slower. */
public final class RoutingReport {
    private static final String FLOORS = "config/routed-mhz.properties";
    private static final String ROW = "%-10s %7s %9s  %s%n";

    private RoutingReport() {}

    public static void main(String[] args) throws IOException, DesignException, InterruptedException {
        Path root = Path.of(args[0]).toAbsolutePath();
        List<String> wanted = List.of(args).subList(2, args.length);
        // As many regions as the PYNQ-Z1 has.
        List<OwnDesign> designs = OwnDesign.allIn(root, Path.of("target/route"), Map.of("REGIONS", "3"));
        OwnDesign.requireKnown(wanted, designs);
        Properties floors = new Properties();
        try (Reader text = Files.newBufferedReader(root.resolve(FLOORS))) {
            floors.load(text);
        }
        System.out.println(
                "Routed for another fabric, a Lattice ECP5-45 of speed grade 8. These are no Zynq's clocks.");
        System.out.printf(ROW, "design", "MHz", "at least", "");
        boolean allMet = true;
        for (OwnDesign design : designs) {
            if (wanted.isEmpty() ? floors.containsKey(design.name()) : wanted.contains(design.name())) {
                allMet &= route(design, Path.of(args[1]), Integer.parseInt(floors.getProperty(design.name(), "0")));
            }
        }
        System.exit(allMet ? 0 : 1);
    }

    private static boolean route(OwnDesign own, Path nextpnr, int floor) throws IOException, InterruptedException {
        try {
            double megahertz = Routing.megahertzOf(own.design(), nextpnr);
            Path log = own.design().root().resolve(own.design().work()).resolve("routing.txt");
            System.out.printf(
                    ROW,
                    own.name(),
                    String.format(Locale.ROOT, "%.1f", megahertz),
                    floor == 0 ? "-" : floor,
                    megahertz >= floor ? "ok" : "TOO SLOW; " + log + " has the worst path");
            return megahertz >= floor;
        } catch (DesignException e) {
            System.out.println(own.name() + ": " + e.getMessage());
            return false;
        }
    }
}
