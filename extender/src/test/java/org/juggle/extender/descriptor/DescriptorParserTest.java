package org.juggle.extender.descriptor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DescriptorParserTest {
    private static final DescriptorParser PARSER = new DescriptorParser();
    private static final String NAMESPACE = " xmlns=\"http://flowsgi.inf.ethz.ch/comodules\"";
    private static final String CLEAN = """
            <?xml version="1.0" encoding="UTF-8"?>
            <co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
              <accelerated-services>
                <accelerated-service interface="crypto.EncryptionService" name="tdes">
                  <java-service>crypto.TripleDes</java-service>
                  <fpga-service>
                    <driver>crypto.TripleDesDriver</driver>
                    <bitstream>tdes_r0.bit</bitstream>
                    <bitstream>hw/tdes_r1.bit</bitstream>
                  </fpga-service>
                  <state><replay method="loadKey"/></state>
                  <service-properties><entry key="author" value="Küpfer"/></service-properties>
                </accelerated-service>
              </accelerated-services>
            </co-module>
            """;

    private static List<ServiceDescriptor> parse(byte[] file) throws Exception {
        return PARSER.parse(new ByteArrayInputStream(file));
    }

    private static byte[] with(String text, String replacement) {
        assertThat(CLEAN).contains(text);
        return CLEAN.replace(text, replacement).getBytes(UTF_8);
    }

    @Test
    void readsEachNameWithItsLine() throws Exception {
        assertThat(parse(CLEAN.getBytes(UTF_8)))
                .containsExactly(new ServiceDescriptor(
                        "tdes",
                        List.of(new Named("crypto.EncryptionService", 4)),
                        false,
                        new Named("crypto.TripleDes", 5),
                        new Named("crypto.TripleDesDriver", 7),
                        List.of(new Named("tdes_r0.bit", 8), new Named("hw/tdes_r1.bit", 9)),
                        List.of(new ServiceDescriptor.Replay(new Named("loadKey", 11), false)),
                        null,
                        Map.of(),
                        Map.of("author", "Küpfer")));
    }

    @Test
    void thePapersFormatNeedsNoneOfTheAdditions() throws Exception {
        String paper = CLEAN.replace(" name=\"tdes\"", "")
                .replaceAll("<state>.*|<bitstream>hw.*", "")
                .replace(
                        NAMESPACE,
                        NAMESPACE + " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' "
                                + "xsi:schemaLocation='http://flowsgi.inf.ethz.ch/comodules missing.xsd'");
        assertThat(parse(paper.getBytes(UTF_8)))
                .singleElement()
                .extracting(ServiceDescriptor::name)
                .isEqualTo("EncryptionService");
    }

    @Test
    void propertiesFollowDeclarativeServices() throws Exception {
        String entries = """
                <entry key="service.ranking" value=" 7 "/>
                <entry key="modes">
                  ECB

                  CBC mode
                </entry>
                <entry key="sizes" type="Integer">16
                  24</entry>
                <entry key="weight" type="Double" value="0.5"/>
                <entry key="initial" type="Character" value="65"/>
                <entry key="blank" value=""/>
                <entry""";
        assertThat(parse(with("<entry", entries)).get(0).properties())
                .containsEntry("service.ranking", 7)
                .containsEntry("modes", new String[] {"ECB", "CBC mode"})
                .containsEntry("sizes", new int[] {16, 24})
                .containsEntry("weight", 0.5)
                .containsEntry("initial", 'A')
                .containsEntry("blank", "");
        assertThat(parse(with("\"author\"", "'service.ranking'")).get(0).properties())
                .containsEntry("service.ranking", "Küpfer");
    }

    @Test
    void aServiceMayHaveSeveralInterfacesInEitherForm() throws Exception {
        String both = CLEAN.replace("EncryptionService\"", "EncryptionService, a.B\" repeatable='true'")
                .replace("<state>", "<service><provide interface='a.C'/><provide interface='a.B'/></service><state>");
        ServiceDescriptor service = parse(both.getBytes(UTF_8)).get(0);
        assertThat(service.interfaces())
                .extracting(Named::name)
                .containsExactly("crypto.EncryptionService", "a.B", "a.C");
        assertThat(service.repeatable()).isTrue();
    }

    static Stream<Arguments> spellings() {
        String utf16 = "\uFEFF" + CLEAN.replace("UTF-8", "UTF-16");
        return Stream.of(
                Arguments.of("byte-order mark", ("\uFEFF" + CLEAN).getBytes(UTF_8)),
                Arguments.of("CRLF", with("\n", "\r\n")),
                Arguments.of(
                        "a long comment in place of the declaration",
                        CLEAN.replaceFirst("<\\?.*", "<!--" + " licence".repeat(2000) + "-->")
                                .getBytes(UTF_8)),
                Arguments.of("UTF-16LE", utf16.getBytes(StandardCharsets.UTF_16LE)),
                Arguments.of("UTF-16BE", utf16.getBytes(StandardCharsets.UTF_16BE)),
                Arguments.of(
                        "saved as UTF-16, still declaring UTF-8",
                        ("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE)),
                Arguments.of("saved as UTF-8, still declaring UTF-16", with("UTF-8", "UTF-16")),
                Arguments.of("Latin-1", CLEAN.replace("UTF-8", "ISO-8859-1").getBytes(StandardCharsets.ISO_8859_1)),
                Arguments.of("UTF-16LE with no mark, declaring UTF-8", CLEAN.getBytes(StandardCharsets.UTF_16LE)),
                Arguments.of(
                        "UTF-16BE with no mark, after a blank line",
                        ("\n" + CLEAN).getBytes(StandardCharsets.UTF_16BE)),
                Arguments.of(
                        "marked as UTF-8, still declaring Latin-1",
                        ("\uFEFF" + CLEAN.replace("UTF-8", "ISO-8859-1")).getBytes(UTF_8)),
                Arguments.of(
                        "windows-1252, after a blank line",
                        ("\r\n" + CLEAN.replace("UTF-8", "windows-1252")).getBytes(StandardCharsets.ISO_8859_1)),
                Arguments.of("declaring utf8", with("UTF-8", "utf8")),
                Arguments.of(
                        "a long comment in place of the declaration",
                        CLEAN.replaceFirst("<.*", "<!--" + " ".repeat(20_000) + "-->")
                                .getBytes(UTF_8)),
                Arguments.of("blank lines before the declaration", ("\n  \n" + CLEAN).getBytes(UTF_8)),
                Arguments.of("comments", with("crypto.TripleDes", "<!-- a -->crypto.<!-- b -->TripleDes")),
                Arguments.of(
                        "white space in elements",
                        CLEAN.replaceAll(">([\\w./]+)<", ">\n\t $1\n  <").getBytes(UTF_8)),
                Arguments.of(
                        "white space in attributes",
                        CLEAN.replaceAll("(interface|name|method|key)=\"(.*?)\"", "$1=\" $2 \"")
                                .getBytes(UTF_8)),
                Arguments.of("no namespace", with(NAMESPACE, "")),
                Arguments.of(
                        "a prefix",
                        CLEAN.replaceAll("<(/?)(\\w)", "<$1cm:$2")
                                .replace("xmlns=", "xmlns:cm=")
                                .getBytes(UTF_8)),
                Arguments.of(
                        "a prefix on the root alone",
                        CLEAN.replace("co-module", "cm:co-module")
                                .replace("xmlns=", "xmlns:cm=")
                                .getBytes(UTF_8)),
                Arguments.of("a leading slash", with("<bitstream>", "<bitstream>/")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("spellings")
    void everySpellingGivesTheCleanResult(String how, byte[] file) throws Exception {
        assertThat(withoutLines(parse(file))).isEqualTo(withoutLines(parse(CLEAN.getBytes(UTF_8))));
    }

    private static String withoutLines(Object descriptors) {
        return descriptors.toString().replaceAll("line=\\d+", "");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(
                        with("java-service", "javaservice"),
                        5,
                        "<javaservice> does not belong here in <accelerated-service>; did you mean <java-service>?"),
                Arguments.of(
                        with("<state>", "<colour/><state>"),
                        11,
                        "<colour> does not belong here in <accelerated-service>; expected <"),
                Arguments.of(with("</state>", "</state><state/>"), 11, "<state> does not belong here"),
                Arguments.of(with("<driver>crypto.TripleDesDriver</driver>", ""), 8, "expected <driver>"),
                Arguments.of(with("interface=", "interfase="), 4, "'interfase' is not allowed"),
                Arguments.of(with("crypto.TripleDesDriver", " "), 7, "<driver> is empty"),
                Arguments.of(with("\"tdes\"", "\"3des\""), 4, "must begin with a letter"),
                Arguments.of(with("value=\"Küpfer\"", "value=\"x\" type=\"Integer\""), 12, "is no Integer"),
                Arguments.of(with("<entry", "<entry key='AUTHOR' value=''/><entry"), 12, "given twice"),
                Arguments.of(with("</fpga-service>", ""), 11, "<state> does not belong here in <fpga-service>"),
                Arguments.of(with("flowsgi", "other"), 2, "use http://flowsgi.inf.ethz.ch/comodules or none"),
                Arguments.of(with("co-module", "component"), 2, "must be <co-module>"),
                Arguments.of(CLEAN.getBytes(StandardCharsets.ISO_8859_1), 12, "save it as UTF-8"),
                Arguments.of(with("UTF-8", "klingon"), 1, "the encoding 'KLINGON' is unknown"),
                Arguments.of(with("UTF-8", "US-ASCII"), 12, "not valid US-ASCII"),
                Arguments.of(with(" interface=\"crypto.EncryptionService\"", ""), 4, "needs an interface attribute"),
                Arguments.of(with(" value=\"Küpfer\"", ""), 12, "needs either a value attribute"),
                Arguments.of(with(" name=", " repeatable='yes' name="), 4, "'yes' is not a valid value"),
                Arguments.of(new byte[0], 1, "empty"),
                Arguments.of("<?xm".getBytes(Charset.forName("UTF-32BE")), 1, "encoding cannot be told"),
                Arguments.of(
                        with("<co-module", "<!DOCTYPE co-module [<!ENTITY e SYSTEM 'missing.txt'>]><co-module"),
                        2,
                        "DOCTYPE is not allowed"),
                Arguments.of(with("<state>", "<state>" + "<a>".repeat(100_000)), 11, "<a> does not belong here"),
                Arguments.of(
                        with("<state>", " ".repeat(DescriptorParser.MAX_BYTES) + "<state>"),
                        1,
                        "larger than the limit"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("mistakes")
    void aMistakeIsNamedWithItsLine(byte[] file, int line, String message) {
        DescriptorException error = catchThrowableOfType(DescriptorException.class, () -> parse(file));
        assertThat(error).hasMessageContaining(message).hasMessageNotContaining("cvc-");
        assertThat(error.line()).isEqualTo(line);
    }
}
