package org.juggle.cli.author;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.refusal.Refusal;
import org.juggle.console.Failure;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.kit.accelerate.Acceleration;
import org.juggle.kit.accelerate.ExistingMethod;
import org.juggle.kit.project.LocalRepository;
import org.juggle.kit.project.Scaffold;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code juggle accelerate}. */
@Command(
        name = "accelerate",
        description = "Writes a co-module project that compiles an existing static method to a core.")
public final class AccelerateCommand implements Callable<Integer> {
    @Option(
            names = {"--class-path", "-cp"},
            paramLabel = "PATH",
            description = "Jars and folders, as java takes them; the current folder by default.")
    String classPath = ".";

    @Parameters(index = "0", paramLabel = "CLASS#METHOD", description = "METHOD(long,int) picks one of several.")
    String method = "";

    @Parameters(index = "1", paramLabel = "DIR", description = "A new or empty folder, which names the service.")
    Path folder = Path.of("");

    @Override
    public Integer call() throws Failure, IOException, LaunchException, InterruptedException {
        Home home = Home.fromProperty();
        List<Path> entries = ExistingMethod.entriesOf(classPath);
        for (Path entry : entries) {
            if (!Files.exists(entry)) {
                throw new Failure(entry + ", of the class path, does not exist");
            }
        }
        try (URLClassLoader loader = Classes.loaderOf(entries)) {
            Scaffold project = new Scaffold(
                    folder, home, AccelerateCommand.class.getPackage().getImplementationVersion());
            Acceleration.write(ExistingMethod.find(new Classes(loader), method), project);
            LocalRepository.update(home);
            System.out.println("Wrote the co-module " + project.name() + ". Next:\n  juggle build " + folder);
        } catch (Refusal refusal) {
            List<String> lines = refusal.lines(file -> file);
            if (lines.size() == 1) {
                throw new Failure(lines.get(0));
            }
            lines.forEach(line -> System.err.println(Text.printable(line)));
            throw new Failure(method + " cannot be compiled; nothing was written");
        } catch (FileSystemException e) {
            throw Failure.cannot("write", e.getFile(), e);
        }
        return 0;
    }
}
