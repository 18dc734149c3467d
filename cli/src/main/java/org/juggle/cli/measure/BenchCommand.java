package org.juggle.cli.measure;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.juggle.benchmarks.Figure;
import org.juggle.benchmarks.Figures;
import org.juggle.benchmarks.Group;
import org.juggle.console.options.BoardOptions;
import org.juggle.shell.text.Table;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Runs benchmarks. Each figure says whether it is measured, counted in cycles or modelled.")
public final class BenchCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "GROUP",
            completionCandidates = GroupNames.class,
            description =
                    "Any of ${COMPLETION-CANDIDATES}; by default all but compile, which needs the author's tools.")
    List<Group> groups = new ArrayList<>();

    @Option(names = "--json", description = "Maps each figure's name to its value, unit and kind.")
    boolean json;

    @Mixin
    BoardOptions board = new BoardOptions();

    static final class GroupNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Group.values()).map(BenchCommand::nameOf).iterator();
        }
    }

    private static String nameOf(Group group) {
        return group.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Integer call() throws Exception {
        Figures figures = new Figures();
        for (Group group :
                groups.isEmpty() ? EnumSet.complementOf(EnumSet.of(Group.COMPILE)) : new LinkedHashSet<>(groups)) {
            System.err.println("juggle: measuring " + nameOf(group));
            group.run(board.launcher(), figures);
        }
        System.out.print(json ? toJson(figures) : toTable(figures));
        return 0;
    }

    private static String toJson(Figures figures) {
        JsonObject all = new JsonObject();
        for (Figure figure : figures.all()) {
            JsonObject one = new JsonObject();
            one.addProperty("value", figure.value());
            one.addProperty("unit", figure.unit());
            one.addProperty("kind", figure.kind().label());
            all.add(figure.name(), one);
        }
        return new GsonBuilder().setPrettyPrinting().create().toJson(all) + "\n";
    }

    private static String toTable(Figures figures) {
        Table table = new Table("FIGURE", ">VALUE", "UNIT", "KIND");
        figures.all()
                .forEach(figure -> table.row(
                        figure.name(),
                        Text.number(figure.value()),
                        figure.unit(),
                        figure.kind().label()));
        return table + "\nCycles are counted in simulated RTL, and modelled time "
                + "takes them at 100 MHz. Nothing here ran on an FPGA.\n";
    }
}
