package org.juggle.cli;

import java.nio.file.Path;
import java.util.Set;
import org.juggle.console.RawText;
import org.juggle.console.files.Clashes;
import org.juggle.console.options.BoardOptions;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The files on a command line. Any that is not known to be an output is read, so a new option is guarded too. */
final class CommandFiles {
    private static final Set<String> OUTPUTS = Set.of("--waveform", "--report");
    private static final Set<String> NAMES_OR_FILES = Set.of("--board", "--static");

    private CommandFiles() {}

    static Clashes of(ParseResult command) {
        Clashes files = new Clashes()
                .reads(Clashes.STANDARD_INPUT)
                .reads(new BoardOptions().settings().file().orElse(null));
        for (ArgSpec argument : command.matchedArgs()) {
            String option = argument instanceof OptionSpec named ? named.longestName() : "";
            if (argument.auxiliaryTypes()[0] == Path.class || NAMES_OR_FILES.contains(option)) {
                for (String value : argument.originalStringValues()) {
                    if (OUTPUTS.contains(option)) {
                        files.writes(option, RawText.pathOfArgument(value));
                    } else {
                        files.reads(RawText.pathOfArgument(value));
                    }
                }
            }
        }
        return files;
    }
}
