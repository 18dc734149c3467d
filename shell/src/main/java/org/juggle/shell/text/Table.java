package org.juggle.shell.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Text in aligned columns. A heading that starts with {@code >} puts its column to the right. */
public final class Table {
    private final List<Boolean> toTheRight;
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        toTheRight = Stream.of(headings).map(heading -> heading.startsWith(">")).toList();
        rows.add(Stream.of(headings)
                .map(heading -> heading.replaceFirst("^>", ""))
                .toList());
    }

    public Table row(Object... cells) {
        rows.add(Stream.of(cells).map(cell -> Text.printable(cell.toString())).toList());
        return this;
    }

    public boolean isEmpty() {
        return rows.size() == 1;
    }

    @Override
    public String toString() {
        int[] widths = new int[toTheRight.size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0));
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                line.add(toTheRight.get(column) ? padding + row.get(column) : row.get(column) + padding);
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
