package org.juggle.framework.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignInLinkTest {
    private static final URI LINK = URI.create("http://127.0.0.1:8080/#token=secret");

    @Test
    void aFileThatOthersCanReadGetsOnlyTheNameOfAPrivateOne(@TempDir Path folder) throws IOException {
        Path output = Files.createFile(folder.resolve("output"));
        Files.setAttribute(output, "unix:mode", 0644);
        assertThat(SignInLink.textFor(output, LINK)).isEqualTo(LINK.toString());

        Files.setAttribute(folder, "unix:mode", 0755);
        String text = SignInLink.textFor(output, LINK);
        Path saved = Path.of(text.replaceAll(".* is in |\\)$", ""));
        assertThat(text).startsWith("http://127.0.0.1:8080/ ").doesNotContain("secret");
        assertThat(saved).hasContent(LINK.toString());
        assertThat(Files.getPosixFilePermissions(saved)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
