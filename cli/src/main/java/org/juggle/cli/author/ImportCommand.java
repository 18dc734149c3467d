package org.juggle.cli.author;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.flow.hdl.DesignException;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.kit.importer.CoreImport;
import org.juggle.kit.project.LocalRepository;
import org.juggle.kit.project.Scaffold;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code juggle import}. */
@Command(name = "import", description = "Writes a co-module project around an existing core, from HLS or by hand.")
public final class ImportCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "The core's folder, its IP archive, or its top's file.")
    Path source = Path.of("");

    @Parameters(index = "1", paramLabel = "DIR", description = "A new or empty folder, which names the service.")
    Path folder = Path.of("");

    @Option(names = "--top", paramLabel = "MODULE", description = "The top module, where there are several.")
    @Nullable
    String top;

    @Option(names = "--define", paramLabel = "NAME[=VALUE]", description = "A macro that the sources need.")
    List<String> defines = new ArrayList<>();

    @Override
    public Integer call() throws Failure, IOException, LaunchException, InterruptedException {
        Home home = Home.fromProperty();
        try {
            Scaffold project =
                    new Scaffold(folder, home, ImportCommand.class.getPackage().getImplementationVersion());
            List<String> notes =
                    CoreImport.run(new CoreImport.Request(source, Optional.ofNullable(top), defines), project);
            LocalRepository.update(home);
            notes.forEach(note -> System.out.println(Text.printable(note)));
            System.out.println("Wrote the co-module " + project.name() + ". Next, write what the core computes into\n  "
                    + folder.resolve(project.fill("src/main/java/@folder@/@Name@InJava.java"))
                    + "\nand then:\n  juggle build "
                    + folder);
        } catch (DesignException e) {
            List<String> lines =
                    String.valueOf(e.getMessage()).lines().map(Text::printable).toList();
            if (lines.size() == 1) {
                throw new Failure(lines.get(0));
            }
            lines.forEach(System.err::println);
            throw new Failure("the core in " + source + " cannot be read, so nothing was written");
        } catch (FileSystemException e) {
            throw Failure.cannot("use", e.getFile(), e);
        }
        return 0;
    }
}
