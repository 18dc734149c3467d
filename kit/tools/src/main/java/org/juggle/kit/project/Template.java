package org.juggle.kit.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.juggle.framework.Home;

/** The small, complete projects that {@code juggle new} writes. */
public enum Template {
    JAVA,
    REGISTERS,
    STREAM;

    private static final String TEST = "src/test/java/@folder@/@Name@ServiceTest.java";
    private static final Map<String, String> BY_HAND =
            Map.of("../README.md", "README.md", "Test.java", TEST, "core.v", "src/main/verilog/@core@_core.v");

    /** Names everything after the folder, which must be new or empty. Returns the service's name. */
    public String write(Path folder, Home home, String version) throws IOException {
        Scaffold project = new Scaffold(folder, home, version);
        if (this == JAVA) {
            project.carry("-conditionalpackage: !java.*, !org.juggle.*, !org.osgi.*, *");
            project.writeTemplates("java", Map.of("README.md", "README.md", "Test.java", TEST));
        } else {
            project.writeTemplatesByHand(name().toLowerCase(Locale.ROOT), BY_HAND);
        }
        return project.name();
    }
}
