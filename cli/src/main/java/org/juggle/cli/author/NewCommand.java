package org.juggle.cli.author;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.juggle.console.Failure;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.kit.project.LocalRepository;
import org.juggle.kit.project.Template;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code juggle new}. */
@Command(name = "new", description = "Writes a small, complete co-module project, named after its folder.")
public final class NewCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    Path folder = Path.of("");

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description =
                    "java to compile the core from Java; in Verilog, registers (the default) for a few words a call, "
                            + "or stream for arrays.")
    Template kind = Template.REGISTERS;

    @Override
    public Integer call() throws Failure, IOException, LaunchException {
        Home home = Home.fromProperty();
        try {
            String name = kind.write(folder, home, NewCommand.class.getPackage().getImplementationVersion());
            LocalRepository.update(home);
            System.out.println("Wrote the co-module " + name + ". Next:\n  juggle build " + folder + "\n  juggle check "
                    + folder.resolve("target").resolve(name + ".jar"));
        } catch (FileSystemException e) {
            throw Failure.cannot("write", e.getFile(), e);
        }
        return 0;
    }
}
