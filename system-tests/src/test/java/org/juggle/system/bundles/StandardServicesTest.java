package org.juggle.system.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.juggle.fixtures.impl.DeclarativeConsumer;
import org.juggle.framework.Launcher;
import org.juggle.services.math.AddService;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

class StandardServicesTest extends OnEveryFramework {
    private static final String LOG = "org.osgi.service.log.";
    private static final String METATYPE = "org.osgi.service.metatype.";

    @Override
    public Launcher prepare(Launcher launcher) {
        return launcher.withStandardServices().withConfigAdmin();
    }

    @Test
    void aDeclarativeServicesConsumerWorksUnchanged() throws Exception {
        rig.install(new TestBundle("component")
                .classes(DeclarativeConsumer.class)
                .header("Service-Component", "component.xml")
                .file("component.xml", """
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.1.0" name="consumer" immediate="true">
                  <implementation class="%s"/>
                  <service><provide interface="java.util.function.IntBinaryOperator"/></service>
                  <reference name="adder" interface="%s" bind="bind"/>
                </scr:component>
                """.formatted(DeclarativeConsumer.class.getName(), AddService.class.getName())));
        Rig.eventually(() -> rig.context.getServiceReference(IntBinaryOperator.class) != null);
        IntBinaryOperator component = rig.context.getService(rig.context.getServiceReference(IntBinaryOperator.class));
        assertThat(component.applyAsInt(1, 2)).isEqualTo(3);
        juggler.juggle("add");
        assertThat(component.applyAsInt(3, 4)).isEqualTo(7);
        assertThat(rig.status("add").calls())
                .extracting(row -> row.consumer() + " " + row.side())
                .containsExactly("component JAVA", "component FPGA");
    }

    @Test
    void theLogServiceHasOurLinesAndOurLogHasThoseOfBundles() throws Exception {
        juggler.juggle("add");
        Bundle talker = rig.install(new TestBundle("talker"));
        ServiceReference<?> log = rig.context.getAllServiceReferences(LOG + "LogService", null)[0];
        log.getBundle()
                .loadClass(LOG + "LogService")
                .getMethod("log", int.class, String.class)
                .invoke(talker.getBundleContext().getService(log), 2, "the disk is nearly full");

        Rig.eventually(() -> rig.log.contains("talker: the disk is nearly full"));
        Rig.eventually(() ->
                Collections.list((Enumeration<?>)
                                service(LOG + "LogReaderService").call("LogReaderService", "getLog").value)
                        .stream()
                        .map(entry -> new Foreign(entry, log.getBundle(), LOG).call("LogEntry", "getMessage").value)
                        .anyMatch("add was juggled into r0"::equals));
        assertThat(rig.log).noneMatch(line -> line.contains("juggled") || line.contains("Event"));
        assertThat(rig.events).containsOnlyOnce("add was juggled into r0");
    }

    @Test
    void metatypeDescribesTheSettingsOfEveryController() throws Exception {
        Foreign configuration = service(METATYPE + "MetaTypeService")
                .call("MetaTypeService", "getMetaTypeInformation", rig.bundle("org.juggle.extender"))
                .call("MetaTypeProvider", "getObjectClassDefinition", "org.juggle.controller", null);
        Map<Object, Foreign> attributes = new HashMap<>();
        for (Object each :
                (Object[]) configuration.call("ObjectClassDefinition", "getAttributeDefinitions", -1).value) {
            Foreign attribute = new Foreign(each, configuration.provider, METATYPE);
            attributes.put(attribute.call("AttributeDefinition", "getID").value, attribute);
        }

        assertThat(attributes).containsKey("adaptive.lead");
        assertThat((String[]) attributes.get("controller").call("AttributeDefinition", "getOptionValues").value)
                .containsExactly("adaptive", "foreground", "manual");
        Foreign settle = attributes.get("foreground.settleMillis");
        assertThat((String[]) settle.call("AttributeDefinition", "getDefaultValue").value)
                .containsExactly("500.0");
        assertThat(settle.call("AttributeDefinition", "validate", "-1").value)
                .asString()
                .contains("0 or more");
    }

    private Foreign service(String type) throws InvalidSyntaxException {
        ServiceReference<?> reference = rig.context.getAllServiceReferences(type, null)[0];
        return new Foreign(rig.context.getService(reference), reference.getBundle(), type.replaceFirst("\\w+$", ""));
    }

    /** An object whose interfaces only a bundle has. */
    private record Foreign(Object value, Bundle provider, String inPackage) {
        Foreign call(String type, String name, Object... arguments) {
            try {
                Method method = Stream.of(provider.loadClass(inPackage + type).getMethods())
                        .filter(candidate -> candidate.getName().equals(name))
                        .findFirst()
                        .orElseThrow();
                return new Foreign(method.invoke(value, arguments), provider, inPackage);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }
}
