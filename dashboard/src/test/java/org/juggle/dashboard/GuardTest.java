package org.juggle.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest {
    private static final String SECRET = "0123456789abcdef";

    private final Guard guard = new Guard(List.of(" Board.test", ""), new Token(SECRET));

    @ParameterizedTest
    @CsvSource({
        "localhost:9000, 127.0.0.1",
        "127.0.0.1, 127.0.0.1",
        "[::1]:8080, 127.0.0.1",
        "BOARD.test:80, 192.0.2.1",
        "192.0.2.1:8080, 192.0.2.1",
        "[2001:db8::1], [2001:db8:0:0:0:0:0:1]",
        "[fe80::1], fe80:0:0:0:0:0:0:1%2"
    })
    void itsOwnNamesAndAddressesAreServed(String host, String localAddress) {
        assertThatCode(() -> guard.checkSite(host, "http://" + host, localAddress))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "other.test",
                "localhost.other.test",
                "127.0.0.1.other.test",
                "192.0.2.2",
                "127.0.0.999",
                "[::2]",
                "[:]"
            })
    void anyOtherHostIsRefused(String host) {
        assertThatThrownBy(() -> guard.checkSite(host, null, "192.0.2.1")).hasMessageContaining("Host");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "http://localhost:81", "http://localhost:80.other.test", "http://other.test"})
    void anyOtherOriginIsRefused(String origin) {
        assertThatThrownBy(() -> guard.checkSite("localhost:80", origin, "127.0.0.1"))
                .hasMessageContaining("another site");
    }

    @Test
    void onlyTheTokenIsAccepted() throws Refusal {
        guard.checkToken("bearer " + SECRET);
        assertThatThrownBy(() -> guard.checkToken(null)).hasMessageContaining("needed");
        assertThatThrownBy(() -> guard.checkToken("Bearer ")).hasMessageContaining("wrong");
        assertThatThrownBy(() -> guard.checkToken("Bearer " + SECRET + "0")).hasMessageContaining("wrong");
    }

    @Test
    void aTokenThatIsMadeUpIsPrivateAndKept(@TempDir Path folder) throws IOException {
        Token.keptIn(folder.resolve("token"));
        String header = "Bearer " + Files.readString(folder.resolve("token"));

        assertThat(Files.getPosixFilePermissions(folder.resolve("token")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Token.keptIn(folder.resolve("token")).isIn(header)).isTrue();
        assertThat(Token.keptIn(folder.resolve("other")).isIn(header)).isFalse();
    }

    @Test
    void aTokenFileMayComeFromWindowsButNotBeShort(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("token");
        assertThat(Token.readFrom(Files.writeString(file, "\uFEFF" + SECRET + "\r\n"))
                        .isIn("Bearer " + SECRET))
                .isTrue();
        assertThatThrownBy(() -> Token.readFrom(Files.writeString(file, "hunter2")))
                .hasMessageContaining("16 to 512")
                .hasMessageNotContaining("hunter2");
    }
}
