package org.juggle.kit.design;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.DesignException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rewires a design at random, which makes loops and leaves ends open, and puts odd values into it. */
class HandoffFuzzTest {
    private static final Pattern VALUE = Pattern.compile("(?<==\")[^\"]*(?=\"[ />])");

    @TempDir
    Path folder;

    @Test
    void anyDesignGivesADraftOrARefusalAndItsTextStaysText() throws Exception {
        String sound = Files.readString(Path.of("src/test/resources/kria.hwh"));
        List<String> values = new ArrayList<>(
                VALUE.matcher(sound).results().map(MatchResult::group).toList());
        values.addAll(List.of("", "-1", "0x", "9".repeat(18), "0xFFFFFFFFFFFFFFF", "RBD", "a&#10;HOSTILE = &quot;};"));
        values.addAll(List.of("pr_decoupler", "axi_intc", "proc_sys_reset", "processing_system7", "irq", "intr"));
        Random random = new Random(16);
        int drafts = 0;
        for (int trial = 0; trial < 1500; trial++) {
            String mangled = VALUE.matcher(sound)
                    .replaceAll(value -> random.nextInt(20) == 0 ? values.get(random.nextInt(values.size())) : "$0");
            try {
                DrivableParts parts =
                        DrivableParts.of(HandoffReader.read(Files.writeString(folder.resolve("it.hwh"), mangled)));
                assertThat(BoardDraft.of(parts) + OverlayDraft.of(parts)).doesNotContain("\nHOSTILE");
                drafts++;
            } catch (DesignException refused) {
                assertThat(refused.getMessage()).contains("it.hwh");
            }
        }
        assertThat(drafts).isGreaterThan(1000);
    }
}
