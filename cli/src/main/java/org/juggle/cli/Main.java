package org.juggle.cli;

import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import org.juggle.console.Failure;
import org.juggle.console.Misuse;
import org.juggle.crypto.commands.DgstCommand;
import org.juggle.crypto.commands.EncCommand;
import org.juggle.crypto.options.OpensslCommand;
import org.juggle.crypto.options.OpensslParser;

/** Exits with 0 on success, 1 on a refusal or failure, and 2 on wrong usage. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        // A shell may replace System.out.
        PrintStream out = System.out;
        int status = switch (arguments.length == 0 ? "" : arguments[0]) {
            case "enc" -> runLikeOpenssl(new EncCommand(), List.of(arguments));
            case "dgst" -> runLikeOpenssl(new DgstCommand(), List.of(arguments));
            default -> Commands.run(arguments);
        };
        if (out.checkError() && status == 0) {
            status = ExitStatus.ofFailure(new Failure("cannot write standard output"));
        }
        System.exit(status);
    }

    private static int runLikeOpenssl(OpensslCommand command, List<String> arguments) throws Exception {
        try {
            Optional<String> question = new OpensslParser(command).parse(arguments.subList(1, arguments.size()));
            return question.isPresent() ? Commands.run(arguments.get(0), question.get()) : command.call();
        } catch (Misuse e) {
            return ExitStatus.ofMisuse("juggle " + arguments.get(0), String.valueOf(e.getMessage()));
        } catch (Exception e) {
            return ExitStatus.ofFailure(e);
        }
    }
}
