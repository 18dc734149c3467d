package org.juggle.crypto.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.juggle.console.Misuse;
import org.juggle.crypto.options.OpensslParser;

class OpensslParserTest {
    @Provide
    Arbitrary<List<String>> arguments() {
        Arbitrary<String> secret = Arbitraries.of("-k", "-K", "-pass", "--pass", "-iv", "-iter", "--on", "-d=")
                .flatMap(name -> Arbitraries.of("", "=", ":").map(glue -> name + glue + "hunter2"))
                .filter(argument -> !argument.matches("(-iter|--on)hunter2"));
        Arbitrary<String> noise =
                Arbitraries.strings().withChars("-=:kKpd \n\u00e9").ofMaxLength(4);
        return Arbitraries.oneOf(
                        secret, noise, Arbitraries.of("hunter2", "-k", "-in", "-iter", "--on", "-aes128", "-des"))
                .list()
                .ofMaxSize(5);
    }

    @Property(seed = "1", tries = 3000)
    void anyArgumentsAreTakenOrRefusedWithoutTheirValues(@ForAll("arguments") List<String> arguments) throws Exception {
        try {
            assertThat(new OpensslParser(new EncCommand()).parse(arguments)).isEmpty();
        } catch (Misuse e) {
            assertThat(e.getMessage()).isNotBlank().doesNotContain("hunter2");
        }
    }
}
