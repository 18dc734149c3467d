package org.juggle.flow;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Writes the instructions with which bnd declares a project's services as capabilities, so that a resolver can find its
 * bundle. It judges nothing: the extender reports a descriptor's mistakes.
 */
final class ServiceHeaders {
    static final Path FILE = Path.of("target", "capabilities.bnd");

    private static final Path CLASSES = Path.of("target", "classes");
    private static final Path COPIES = Path.of("META-INF", "juggle", "descriptors");
    private static final Pattern CLASS_NAME = Pattern.compile("(.+)\\.[^.]+");
    /** What neither a manifest's syntax nor bnd's macros would take for their own. */
    private static final Pattern TEXT = Pattern.compile("([^\"\\\\$\\p{C}]|\\$\\w)*+");

    private static final Pattern KEY = Pattern.compile("(?!(?i:objectClass|juggle\\.name)$)[\\w.-]+");
    /** A bundle resolves without the extender, and a tool that assembles a system brings that along. */
    private static final String EXTENDER =
            "osgi.extender;filter:=\"(&(osgi.extender=juggle)(version>=1.0)(!(version>=2.0)))\";effective:=active";

    private ServiceHeaders() {}

    /** Takes each XML file among the resources whose root is {@code co-module}. */
    static String of(Path project, Consumer<String> advice) throws IOException {
        List<String> capabilities = new ArrayList<>();
        Path classes = Files.createDirectories(project.resolve(CLASSES));
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".xml")
                            && Files.isRegularFile(path)
                            && !path.startsWith(classes.resolve(COPIES)))
                    .sorted()
                    .toList()) {
                try {
                    Element root = parser().parse(file.toFile()).getDocumentElement();
                    if (root.getLocalName().equals("co-module")) {
                        within(root, "accelerated-service")
                                .flatMap(ServiceHeaders::capability)
                                .forEach(capabilities::add);
                    }
                } catch (SAXException | IOException e) {
                    if (classes.relativize(file).startsWith("OSGI-INF")) {
                        advice.accept(classes.relativize(file)
                                + " gives no capabilities, as it is no sound XML in the encoding that it declares: "
                                + e.getMessage());
                    }
                }
            }
        }
        return "juggle.capabilities: " + String.join(", ", capabilities) + "\n"
                + "juggle.requirements: " + EXTENDER + "\n"
                + "Provide-Capability: ${juggle.capabilities}\n"
                + "Require-Capability: ${juggle.requirements}\n";
    }

    /** A jar that merges several co-modules keeps only one file of each name, so each descriptor gets its own. */
    static void copyDescriptors(BuildFolder buildFolder, String core) throws IOException {
        Path classes = buildFolder.project.resolve(CLASSES);
        for (Path earlier : BuildFolder.filesIn(classes.resolve(COPIES), ".xml")) {
            Files.delete(earlier);
        }
        for (String name : List.of("co-module.xml", "compiled.xml")) {
            Path descriptor = classes.resolve("OSGI-INF").resolve(name);
            if (Files.exists(descriptor)) {
                buildFolder.write(CLASSES.resolve(COPIES).resolve(core + "-" + name), Files.readAllBytes(descriptor));
            }
        }
    }

    private static DocumentBuilder parser() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return parser;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("the JDK's XML parser cannot be set up", e);
        }
    }

    private static Stream<Element> within(Element parent, String name) {
        NodeList found = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, found.getLength()).mapToObj(at -> (Element) found.item(at));
    }

    private static Stream<String> capability(Element service) {
        List<String> interfaces = Stream.concat(Stream.of(service), within(service, "provide"))
                .flatMap(element -> Stream.of(element.getAttribute("interface").split("[\\s,]+")))
                .filter(name ->
                        CLASS_NAME.matcher(name).matches() && TEXT.matcher(name).matches())
                .distinct()
                .toList();
        if (interfaces.isEmpty()) {
            return Stream.empty();
        }
        String name = service.hasAttribute("name")
                ? service.getAttribute("name").strip()
                : interfaces.get(0).replaceFirst(".*[.$]", "");
        Stream<String> packages =
                interfaces.stream().map(type -> CLASS_NAME.matcher(type).replaceFirst("$1"));
        return Stream.of(Stream.of(
                        Stream.of("osgi.service"),
                        attribute("objectClass", "String", interfaces, true),
                        attribute("juggle.name", "String", List.of(name), false),
                        within(service, "entry").flatMap(ServiceHeaders::property),
                        Stream.of("uses:=\"" + packages.distinct().collect(joining(",")) + '"'))
                .flatMap(parts -> parts)
                .collect(joining(";")));
    }

    /** A capability's numbers are all long or double. */
    private static Stream<String> property(Element entry) {
        String key = entry.getAttribute("key").strip();
        String type = switch (entry.getAttribute("type").strip()) {
            case "Long", "Integer", "Short", "Byte" -> "Long";
            case "Double", "Float" -> "Double";
            case "Character" -> "";
            case "" -> key.equals("service.ranking") ? "Long" : "String";
            default -> "String";
        };
        boolean isList = !entry.hasAttribute("value");
        List<String> values = isList
                ? entry.getTextContent()
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty())
                        .toList()
                : List.of(
                        type.equals("String")
                                ? entry.getAttribute("value")
                                : entry.getAttribute("value").strip());
        return KEY.matcher(key).matches() ? attribute(key, type, values, isList) : Stream.empty();
    }

    /** Nothing, if a manifest cannot hold it as it is. */
    private static Stream<String> attribute(String key, String type, List<String> values, boolean isList) {
        Predicate<String> fits = switch (type) {
            case "Long" -> value -> value.matches("[-+]?\\d{1,18}");
            case "Double" -> value -> value.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
            case "String" -> value -> TEXT.matcher(value).matches() && !(isList && value.contains(","));
            default -> value -> false;
        };
        String typed = isList ? key + ":List<" + type + ">" : type.equals("String") ? key : key + ":" + type;
        return values.stream().allMatch(fits)
                ? Stream.of(typed + "=\"" + String.join(",", values) + '"')
                : Stream.empty();
    }
}
