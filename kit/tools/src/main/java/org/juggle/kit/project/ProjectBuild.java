package org.juggle.kit.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.CoreFlow;
import org.juggle.framework.Home;

/** Runs a project's Maven build, and shows of its output only what is about the author's own files. */
public final class ProjectBuild {
    private static final String JAR = ".jar";
    private static final String REJECTED = ".rejected";
    private static final String FLOW = CoreFlow.PREFIX;
    private static final Pattern JAVAC = Pattern.compile("\\[ERROR] (.+\\.java):\\[(\\d+),\\d+] (.*)");
    private static final Pattern ERROR = Pattern.compile("\\[(?:ERROR|FATAL)] +(\\S.*)");

    private final Path project;
    private final Consumer<String> progress;
    private final Set<String> errors = new LinkedHashSet<>();
    private boolean explained;
    private boolean summingUp;

    private ProjectBuild(Path project, Consumer<String> progress) {
        this.project = project;
        this.progress = progress;
    }

    /** A bundle that has been built, under a name that nothing deploys until it is accepted. */
    public record Candidate(Path file, List<Path> libraries) {
        /** Returns the bundle. */
        public Path accept() throws IOException {
            String name = file.getFileName().toString();
            return Files.move(file, file.resolveSibling(name.substring(0, name.length() - REJECTED.length()) + JAR));
        }
    }

    /** Whatever happens it leaves no jar, so that neither an old one nor one that fails is taken for the new. */
    public static Candidate run(
            Path project, Home home, String version, boolean withTests, boolean strict, Consumer<String> progress)
            throws IOException, InterruptedException {
        if (!Files.isRegularFile(project.resolve("pom.xml"))) {
            throw new IOException(project + " has no pom.xml; juggle new makes a project");
        }
        PomUpgrade.of(project.resolve("pom.xml"), version).ifPresent(progress);
        Path target = Files.createDirectories(project.resolve("target"));
        remove(target, JAR);
        remove(target, REJECTED);
        ProcessBuilder maven = new ProcessBuilder(
                "mvn",
                "--batch-mode",
                "--no-transfer-progress",
                "-Dstyle.color=never",
                "-Dmaven.repo.local=" + LocalRepository.update(home),
                "-Djuggle.home=" + home.folder(),
                "-Djuggle.check=true",
                "-Dmaven.test.skip=" + !withTests,
                "package");
        maven.environment().put(CoreFlow.ENVIRONMENT, strict ? "strict" : "advice");
        // Maven ends before a second compiler would pay.
        maven.environment().merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (given, ours) -> ours + " " + given);
        try {
            new ProjectBuild(project, progress)
                    .follow(maven.directory(project.toFile()).redirectErrorStream(true), target.resolve("build.log"));
            List<Path> jars = filesIn(target, JAR);
            if (jars.size() != 1) {
                throw new IOException("the build made " + jars.size() + " jars in " + target + ", and not one bundle");
            }
            String name = jars.get(0).getFileName().toString();
            Path held = target.resolve(name.substring(0, name.length() - JAR.length()) + REJECTED);
            return new Candidate(Files.move(jars.get(0), held), librariesOf(project));
        } finally {
            remove(target, JAR);
        }
    }

    private static List<Path> librariesOf(Path project) throws IOException {
        Path list = project.resolve(CoreFlow.LIBRARIES);
        return Files.exists(list)
                ? Files.readAllLines(list).stream()
                        .map(Path::of)
                        .filter(Files::isRegularFile)
                        .toList()
                : List.of();
    }

    private static void remove(Path folder, String ending) throws IOException {
        for (Path file : filesIn(folder, ending)) {
            Files.delete(file);
        }
    }

    private static List<Path> filesIn(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private void follow(ProcessBuilder command, Path logFile) throws IOException, InterruptedException {
        Process maven;
        try {
            maven = command.start();
        } catch (IOException e) {
            throw new IOException("mvn is not installed; juggle doctor names the tools that an author needs", e);
        }
        maven.getOutputStream().close();
        try (BufferedReader output = maven.inputReader(UTF_8);
                Writer log = Files.newBufferedWriter(logFile)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                log.write(line + "\n");
                take(line.replaceAll("\033\\[\\d*m", ""));
            }
        }
        if (maven.waitFor() != 0) {
            errors.forEach(progress);
            throw new IOException("the build of " + project + " failed; " + logFile + " has all of Maven's output");
        }
    }

    private void take(String line) throws IOException {
        Matcher javac = JAVAC.matcher(line);
        Matcher error = ERROR.matcher(line);
        summingUp |= line.contains("BUILD FAILURE");
        if (line.startsWith(FLOW)) {
            progress.accept(line.substring(FLOW.length())
                    .replaceAll("(^|: | )(src/main/|target/)", "$1" + Matcher.quoteReplacement(project + "/") + "$2"));
        } else if (javac.matches()) {
            errors.add(project.resolve(project.toRealPath().relativize(Path.of(javac.group(1)))) + ":" + javac.group(2)
                    + ": " + javac.group(3));
            explained = true;
        } else if (line.matches(" +(symbol|location): .*")) {
            errors.add(line);
        } else if (error.matches() && !line.contains("COMPILATION ERROR") && (!summingUp || !explained)) {
            // Maven's summary is of use only where no step has spoken for itself, and the flow always has.
            if (!line.contains("exec-maven-plugin") && !line.contains("Command execution failed")) {
                errors.add(error.group(1).replaceFirst(" -> \\[Help 1]", ""));
            }
            explained = true;
        }
    }
}
