package org.juggle.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceHeadersTest {
    private static final String DESCRIPTOR = """
            <c:co-module xmlns:c="http://flowsgi.inf.ethz.ch/comodules"><c:accelerated-services>
              <c:accelerated-service interface="a.Outer$Sum, b.Keyed">
                <c:service><c:provide interface="a.More"/></c:service>
                <c:service-properties>
                  <c:entry key="algorithm" value="Größe; 3,5"/>
                  <c:entry key="service.ranking" value="10"/>
                  <c:entry key="bits" type="Integer">
                    128
                    256
                  </c:entry>
                  <c:entry key="macro" value="${system;touch x}"/>
                  <c:entry key="quote" value='a";b="c'/>
                  <c:entry key="line" value="a&#10;Bundle-Activator: b"/>
                </c:service-properties>
              </c:accelerated-service>
            </c:accelerated-services></c:co-module>
            """;

    @TempDir
    Path project;

    private final List<String> advice = new ArrayList<>();

    private List<String> linesFor(byte[] descriptor) throws IOException {
        Files.write(
                Files.createDirectories(project.resolve("target/classes/OSGI-INF"))
                        .resolve("any.xml"),
                descriptor);
        return ServiceHeaders.of(project, advice::add).lines().toList();
    }

    @Test
    void aServiceIsDeclaredWithThePropertiesThatAManifestCanHold() throws IOException {
        for (byte[] saved : List.of(
                DESCRIPTOR.getBytes(UTF_8),
                ("\uFEFF" + DESCRIPTOR.replace("\n", "\r\n")).getBytes(UTF_8),
                DESCRIPTOR.getBytes(StandardCharsets.UTF_16))) {
            assertThat(linesFor(saved).get(0))
                    .isEqualTo("juggle.capabilities: osgi.service;"
                            + "objectClass:List<String>=\"a.Outer$Sum,b.Keyed,a.More\";juggle.name=\"Sum\";"
                            + "algorithm=\"Größe; 3,5\";service.ranking:Long=\"10\";bits:List<Long>=\"128,256\";"
                            + "uses:=\"a,b\"");
        }
        assertThat(advice).isEmpty();
    }

    @Test
    void aDamagedDescriptorGivesAdviceAndNeverALineOrMacroOfItsOwn() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] bytes = DESCRIPTOR.getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) "\"$\\\n{<x ".charAt(random.nextInt(8));

            assertThat(linesFor(bytes)).hasSize(4).first().asString().doesNotContain("${", "\\");
        }
        assertThat(advice).isNotEmpty().allMatch(line -> line.startsWith("OSGI-INF/any.xml gives no capabilities"));
    }
}
