package org.juggle.cli.openssl;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Flags that are an algorithm's name, in lower or upper case. */
public final class NameFlags {
    private NameFlags() {}

    public static void add(CommandSpec command, Set<String> names) {
        for (String name : names) {
            command.addOption(OptionSpec.builder("-" + name, "-" + name.toUpperCase(Locale.ROOT))
                    .hidden(true)
                    .build());
        }
    }

    /** Refuses two that disagree. */
    public static <T> Optional<T> given(CommandSpec command, Map<String, T> byName) {
        List<String> names = byName.keySet().stream()
                .filter(name -> command.commandLine().getParseResult().hasMatchedOption("-" + name))
                .toList();
        if (names.stream().map(byName::get).distinct().count() > 1) {
            throw new ParameterException(command.commandLine(), "give only one of -" + String.join(" and -", names));
        }
        return names.stream().findFirst().map(byName::get);
    }
}
