package org.juggle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Random programs, in the JVM, after each pass and on the simulated core. */
class RandomProgramsTest {
    @TempDir
    Path folder;

    private Set<String> agree(long from, int programs, int simulatedOneIn) {
        Set<String> features = new TreeSet<>();
        int telling = 0;
        for (long seed = from; seed < from + programs; seed++) {
            RandomTrial trial = new RandomTrial(seed, folder, seed % simulatedOneIn == 0);
            Piece program = new RandomProgram(seed).write();
            if (trial.run(program).isPresent()) {
                Piece smallest = program.shrink(smaller -> trial.run(smaller).isPresent());
                throw new AssertionError(
                        "seed " + seed + ":\n" + smallest + trial.run(smallest).orElseThrow());
            }
            features.addAll(trial.features);
            telling += trial.acceptedCalls > 0 ? 1 : 0;
        }
        System.out.println(telling + " of " + programs + " random programs had calls that were not left to Java");
        assertThat(telling).isGreaterThan(programs * 3 / 4);
        assertThat(features).doesNotContain("refused by javac");
        return features;
    }

    @Test
    void aQuickSetAgreesWithTheJvm() {
        assertThat(agree(0, 60, 2))
                .contains("lanes", "loaded table", "pipelined open loop", "serial open loop", "serial fixed loop");
    }

    @Test
    @Tag("long")
    @Timeout(value = 3, unit = TimeUnit.HOURS)
    void soDoThousands() {
        assertThat(agree(1000, 2000, 1)).contains("pipelined fixed loop");
    }

    @Test
    void aFailingProgramShrinksToWhatFails() {
        Predicate<Piece> fails = program -> program.toString().contains("Math.min(");
        Piece large = LongStream.range(0, 100)
                .mapToObj(seed -> new RandomProgram(seed).write())
                .filter(fails)
                .findFirst()
                .orElseThrow();

        assertThat(large.shrink(fails).toString())
                .containsOnlyOnce("Math.min(0, 0)")
                .hasSizeLessThan(large.toString().length());
    }
}
