package org.juggle.compiler;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.refusal.Refusal;
import org.juggle.compiler.schedule.Size;

/** Compiles one random program with javac and with the compiler, and compares them on random calls. */
public final class RandomTrial {
    private static final int CALLS = 8;
    private static final long[] EDGES = {
        0, 1, -1, 127, -128, 65535, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE
    };

    private final long seed;
    private final Path folder;
    private final boolean simulates;
    /** What the last run has shown. */
    int acceptedCalls;

    final Set<String> features = new TreeSet<>();

    RandomTrial(long seed, Path folder, boolean simulates) {
        this.seed = seed;
        this.folder = folder;
        this.simulates = simulates;
    }

    /** For a test that has loaded a faulty compiler: what is wrong with the first of some programs that fails. */
    public static String firstFailure(int programs, Path folder, boolean simulates) {
        return LongStream.range(0, programs)
                .mapToObj(seed -> new RandomTrial(seed, folder, simulates).run(new RandomProgram(seed).write()))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse("");
    }

    /** Returns what went wrong. A program that javac refuses, as a shrunk one may be, shows nothing. */
    Optional<String> run(Piece program) {
        acceptedCalls = 0;
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, RandomTrial.class.getClassLoader())) {
            Path source = Files.writeString(folder.resolve("Tested.java"), program.toString());
            String release = seed % 2 == 0 ? "-g" : "-g:none";
            if (ToolProvider.getSystemJavaCompiler()
                            .run(
                                    null,
                                    null,
                                    OutputStream.nullOutputStream(),
                                    release,
                                    "-proc:none",
                                    "-cp",
                                    "",
                                    source.toString())
                    != 0) {
                features.add("refused by javac");
                return Optional.empty();
            }
            compare(loader.loadClass("Tested"));
            return Optional.empty();
        } catch (Refusal refusal) {
            if (refusal.getMessage().contains("always throws")
                    || refusal.getMessage().contains("another index")) {
                features.add("rightly refused");
                return Optional.empty();
            }
            return Optional.of(String.join("\n", refusal.lines(file -> file)));
        } catch (Exception | AssertionError e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            return Optional.of(trace.toString());
        }
    }

    private void compare(Class<?> type) throws Exception {
        Random random = new Random(seed);
        Target target = new Target(new Size(6_000, 30_000, 100), 1000, 3_000 + random.nextInt(9_000));
        if (seed % 3 == 0) {
            // Just too small, so that loops and dividers are shared.
            int luts = Differential.compile(type, new Target(new Size(1, 1, 1), Integer.MAX_VALUE, target.period()))
                    .designs()
                    .get(0)
                    .module()
                    .size()
                    .luts();
            target = new Target(new Size(luts + 200, 1_000_000, seed % 2 == 0 ? 100 : 4), 1000, target.period());
        }
        try (Differential sides = new Differential(type, target, simulates ? folder : null)) {
            sides.compilation.designs().forEach(this::noteFeatures);
            boolean hasArrays = Stream.of(type.getMethods()).anyMatch(method -> method.getParameterCount() == 8);
            for (int call = 0; call < CALLS; call++) {
                if (call % 3 == 1) {
                    sides.call("set", (int) number(random), number(random));
                }
                sides.call("run", arguments(random, hasArrays, call == 0));
            }
            acceptedCalls = sides.accepted();
        }
    }

    private void noteFeatures(Design design) {
        Kernel kernel = design.schedule().kernel();
        String style = design.schedule().isPipelined() ? "pipelined" : "serial";
        features.add(style);
        kernel.loops().forEach(loop -> features.add(style + (loop.loop().trips() == 0 ? " open loop" : " fixed loop")));
        Stream.of(kernel.lanes() > 1 ? "lanes" : style, kernel.tables().isEmpty() ? style : "loaded table")
                .forEach(features::add);
    }

    private static long number(Random random) {
        return random.nextInt(4) == 0
                ? EDGES[random.nextInt(EDGES.length)]
                : random.nextLong() >> (random.nextBoolean() ? 0 : random.nextInt(64));
    }

    private static Object[] arguments(Random random, boolean hasArrays, boolean isLong) {
        if (!hasArrays) {
            return new Object[] {(int) number(random), number(random)};
        }
        int count = isLong ? 150 : random.nextInt(40);
        int length = count + (random.nextInt(8) == 0 ? 0 : 8);
        Object[] arrays = Stream.of(Element.BYTE, Element.INT, Element.SHORT, Element.INT)
                .map(element -> {
                    Object array = Array.newInstance(element.type, length);
                    IntStream.range(0, length).forEach(at -> element.set(array, at, number(random)));
                    return array;
                })
                .toArray();
        Object out = random.nextInt(4) == 0 ? arrays[1] : random.nextInt(30) == 0 ? null : arrays[3];
        return new Object[] {
            (int) number(random), number(random), arrays[0], arrays[1], arrays[2], out, random.nextInt(5) - 1, count
        };
    }
}
