package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds cores with conda-forge's Yosys and Verilator, which are years newer than Debian's. It needs micromamba. */
@Tag("long")
class NewToolsTest {
    /** Not in the checkout, as Verilator cannot run from a path with a space. */
    @TempDir
    static Path tools;

    @TempDir
    Path folder;

    /** Only these programs come on the path, and not the compiler that they bring along. */
    @BeforeAll
    static void installThem() throws Exception {
        assumeTrue(Run.shell(tools, "command -v micromamba").exit() == 0, "micromamba is not installed");
        Run.shell(
                        tools,
                        "micromamba create -q -y -p ./all --override-channels -c conda-forge "
                                + "yosys=0.69 verilator=5.052")
                .succeeded();
        Path links = Files.createDirectory(tools.resolve("bin"));
        for (String tool : List.of("verilator", "yosys")) {
            Files.createSymbolicLink(links.resolve(tool), Path.of("../all/bin", tool));
        }
    }

    private Run withNewTools(String line) throws Exception {
        return Run.shell(folder, "PATH='" + tools.resolve("bin") + "':$PATH; " + line)
                .succeeded();
    }

    private Run importCore(String file, String options) throws Exception {
        Files.createSymbolicLink(folder.resolve("cores"), ImportedProject.CORES);
        return withNewTools("juggle import cores/" + file + " it " + options);
    }

    @Test
    void aListedCoreWithATablePassesStrictly() throws Exception {
        assertThat(withNewTools("yosys -V; verilator --version").out()).contains("Yosys 0.69", "Verilator 5.052");
        importCore("kinds/listed/files.f", "");
        new ImportedProject(folder).writeInJava(KindsOfCoreTest.LOOKUP);

        assertThat(withNewTools("juggle build it --strict").err()).contains("LUTs", "forgets everything", "agree");
    }

    @Test
    void aPipelineHasItsResetFoundAndAMismatchHasAWaveform() throws Exception {
        assertThat(importCore("kinds/reverser.v", "--block 4").out()).contains("active low, as its logic shows");
        new ImportedProject(folder).writeInJava(KindsOfCoreTest.REVERSER);

        assertThat(withNewTools("! juggle build it").err()).contains("LUTs", "disagree");
        assertThat(folder.resolve("it/target/it.vcd")).content().contains(" gathered ");
        withNewTools("juggle check it/target/it.rejected --tolerance 1 --calls 60");
    }
}
