package org.juggle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScriptsTest {
    @Test
    void splitsOnlyOutsideQuotesAndBrackets() {
        assertThat(Scripts.split("# it's a comment\na; echo 'b;c' \"d;\"\neach [1 2] { x; y };; e\\;f; (g"))
                .containsExactly("a", "echo 'b;c' \"d;\"", "each [1 2] { x; y }", "e\\;f", "(g");
    }
}
