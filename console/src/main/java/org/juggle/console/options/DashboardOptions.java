package org.juggle.console.options;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.Dashboard;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.log.SignInLink;
import org.juggle.framework.settings.Settings;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of the commands that can serve the dashboard. */
public final class DashboardOptions {
    static final class Address implements ITypeConverter<InetSocketAddress> {
        @Override
        public InetSocketAddress convert(String text) {
            try {
                return Dashboard.addressOf(text);
            } catch (LaunchException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    @Option(
            names = "--dashboard",
            paramLabel = "[ADDRESS:]PORT",
            converter = Address.class,
            description = "Serves the dashboard and /metrics, on loopback by default. Port 0 takes a free one.")
    @Nullable
    InetSocketAddress address;

    @Option(
            names = "--dashboard-token-file",
            paramLabel = "FILE",
            description = "Holds the token that clients must show. Without it one is made up, on loopback only.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--dashboard-host",
            paramLabel = "NAME",
            split = ",",
            description = "A name by which clients reach this machine. Others are refused.")
    List<String> hosts = new ArrayList<>();

    public Launcher addTo(Launcher launcher) throws LaunchException {
        return new Settings.Page(address, tokenFile, hosts).addTo(launcher);
    }

    public boolean isWanted() {
        return address != null;
    }

    public static void announce(JuggleFramework framework) {
        framework.dashboard().ifPresent(SignInLink::announce);
    }
}
