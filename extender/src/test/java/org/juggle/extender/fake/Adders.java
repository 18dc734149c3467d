package org.juggle.extender.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.lang.reflect.Proxy;
import java.util.Hashtable;
import java.util.List;
import org.juggle.comodule.Region;
import org.juggle.extender.descriptor.DescriptorParser;
import org.juggle.extender.descriptor.ServiceDescriptor;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.service.RecentBitstreams;
import org.juggle.extender.service.ServiceEnvironment;
import org.juggle.extender.standing.TrackRecords;
import org.juggle.extender.support.BundleFiles;
import org.osgi.framework.Bundle;

/** A service that needs no framework. */
public final class Adders {
    private static final DescriptorParser PARSER = new DescriptorParser();

    public interface Adder {
        void setBias(int bias);

        long add(int[] terms);
    }

    public static class InJava implements Adder {
        private int bias;

        @Override
        public void setBias(int value) {
            bias = value;
        }

        @Override
        public long add(int[] terms) {
            long sum = bias;
            for (int term : terms) {
                sum += term;
            }
            return sum;
        }
    }

    public static final class Driver extends InJava {
        public Driver(Region region) {}
    }

    private Adders() {}

    private static ServiceDescriptor descriptor(String name) throws Exception {
        String text = """
                <co-module xmlns="http://flowsgi.inf.ethz.ch/comodules"><accelerated-services>
                  <accelerated-service interface="%s" name="%s">
                    <java-service>%s</java-service>
                    <fpga-service><driver>%s</driver></fpga-service>
                    <state><replay method="setBias"/></state>
                  </accelerated-service>
                </accelerated-services></co-module>
                """.formatted(Adder.class.getName(), name, InJava.class.getName(), Driver.class.getName());
        return PARSER.parse(new ByteArrayInputStream(text.getBytes(UTF_8))).get(0);
    }

    public static ServiceType type() throws Exception {
        return new ServiceType(descriptor("adder"), Class::forName);
    }

    public static AcceleratedService service(String name, EventLog events) throws Exception {
        return new AcceleratedService(
                descriptor(name),
                type(),
                new BundleFiles(emptyBundle(name), List::of),
                new ServiceEnvironment(
                        emptyBundle("extender"),
                        events,
                        Runnable::run,
                        true,
                        new TrackRecords(),
                        new RecentBitstreams()));
    }

    private static Bundle emptyBundle(String name) {
        return (Bundle) Proxy.newProxyInstance(
                Adders.class.getClassLoader(),
                new Class<?>[] {Bundle.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "getSymbolicName" -> name;
                    case "getBundleId" -> 1L;
                    case "getHeaders" -> new Hashtable<>();
                    case "getBundleContext" ->
                        Proxy.newProxyInstance(
                                Adders.class.getClassLoader(),
                                new Class<?>[] {method.getReturnType()},
                                (context, any, given) -> null);
                    default -> null;
                });
    }
}
