package org.juggle.kit.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.juggle.flow.hdl.DesignException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileListTest {
    private static final String LIST = "\uFEFF// The core\r\n+incdir+inc +define+A=1+B -DC\r\n-sv --top-module top\r\n"
            + "\"rtl\\a b.v\" # its top\r\n/* old.v */ -F rtl/more.f\r\n";

    @TempDir
    Path root;

    @BeforeEach
    void writeTheSources() throws IOException {
        Files.createDirectories(root.resolve("inc"));
        Files.createFile(Files.createDirectories(root.resolve("rtl")).resolve("a b.v"));
        Files.createFile(root.resolve("rtl/c.v"));
        Files.writeString(root.resolve("rtl/more.f"), "c.v -f ../all.f");
    }

    private FileList read(String text) throws IOException, DesignException {
        return new FileList(Files.writeString(root.resolve("all.f"), text));
    }

    @Test
    void filesFoldersAndMacrosAreRead() throws Exception {
        FileList list = read(LIST);

        assertThat(list.places)
                .containsExactly(root.resolve("inc"), root.resolve("rtl/a b.v"), root.resolve("rtl/c.v"));
        assertThat(list.defines).containsExactly("A=1", "B", "C");
        assertThat(list.top).contains("top");
        assertThatThrownBy(() -> read("${NOT_SET}/a.v")).hasMessageContainingAll("${NOT_SET}/a.v", "set that variable");
    }

    @Test
    void aMangledListIsReadOrRefusedAsAList() throws Exception {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            char[] text = LIST.toCharArray();
            random.ints(2, 0, text.length).forEach(at -> text[at] = (char) random.nextInt(128));
            try {
                assertThat(read(new String(text)).places).allMatch(Files::exists);
            } catch (DesignException refusal) {
                assertThat(refusal).hasMessageStartingWith("the file list ");
            }
        }
    }
}
