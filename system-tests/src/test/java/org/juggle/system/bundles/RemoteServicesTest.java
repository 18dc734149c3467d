package org.juggle.system.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.juggle.controller.Side;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;
import org.osgi.service.remoteserviceadmin.ExportRegistration;
import org.osgi.service.remoteserviceadmin.RemoteServiceAdmin;

/** Two frameworks, joined by Apache Aries's Remote Service Admin and its TCP provider. */
class RemoteServicesTest {
    /** The provider listens on every address and has no setting against that, so it is given this class instead. */
    public static final class OnLoopback extends ServerSocket {
        public OnLoopback(int port) throws IOException {
            super(port, 50, InetAddress.getLoopbackAddress());
        }
    }

    private static void keepOnLoopback(WovenClass woven) {
        if (woven.getClassName().equals("org.apache.aries.rsa.provider.tcp.TCPServer")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(woven.getBytes())
                    .accept(
                            new ClassRemapper(
                                    writer,
                                    new SimpleRemapper(
                                            Type.getInternalName(ServerSocket.class),
                                            Type.getInternalName(OnLoopback.class))),
                            0);
            woven.setBytes(writer.toByteArray());
            woven.getDynamicImports().add(OnLoopback.class.getPackageName());
        }
    }

    private static Launcher withRemoteServices(Launcher launcher) {
        WeavingHook hook = RemoteServicesTest::keepOnLoopback;
        return launcher.withStandardServices()
                .sharePackage(RemoteServiceAdmin.class.getPackageName() + ";version=1.1.0")
                .sharePackage(OnLoopback.class.getPackageName())
                .beforeBundles(context -> context.registerService(WeavingHook.class, hook, null));
    }

    private static RemoteServiceAdmin adminOf(Rig rig) throws Exception {
        rig.framework.deploy(Path.of("target/peers/rsa"));
        Rig.eventually(() -> rig.context.getServiceReference(RemoteServiceAdmin.class) != null);
        return rig.context.getService(rig.context.getServiceReference(RemoteServiceAdmin.class));
    }

    private static <T> T carry(
            Class<T> type, String name, Rig server, RemoteServiceAdmin from, Rig client, RemoteServiceAdmin to) {
        Map<String, Object> how = Map.of("service.exported.interfaces", "*", "aries.rsa.hostname", "127.0.0.1");
        ExportRegistration export = from.exportService(
                        server.reference(type, name).orElseThrow(), how)
                .iterator()
                .next();
        assertThat(export.getException()).isNull();
        assertThat(to.importService(export.getExportReference().getExportedEndpoint())
                        .getException())
                .isNull();
        assertThat(client.reference(type, name).orElseThrow().getProperty("service.imported"))
                .isNotNull();
        return client.service(type, name);
    }

    @Test
    void anExportedServiceAnswersASecondFrameworkWhileItIsJuggled() throws Exception {
        try (Rig server = new Rig(RemoteServicesTest::withRemoteServices);
                Rig client = new Rig(launcher -> withRemoteServices(launcher).withoutCoModules())) {
            RemoteServiceAdmin from = adminOf(server);
            RemoteServiceAdmin to = adminOf(client);
            AddService adder = carry(AddService.class, "add", server, from, client, to);
            AtomicBoolean juggling = new AtomicBoolean(true);
            Future<Integer> calls = client.inBackground(() -> {
                int call = 0;
                for (; juggling.get(); call++) {
                    assertThat(adder.add(call * 7919, -call)).isEqualTo(call * 7918);
                }
                return call;
            });
            for (int move = 0; move < 20; move++) {
                Side side = move % 2 == 0 ? Side.FPGA : Side.JAVA;
                long before = server.calls("add", side);
                if (side == Side.FPGA) {
                    server.juggler().juggle("add");
                } else {
                    server.juggler().release("add");
                }
                Rig.eventually(() -> calls.isDone() || server.calls("add", side) > before);
            }
            juggling.set(false);

            assertThat((long) calls.get()).isEqualTo(server.calls("add", Side.FPGA) + server.calls("add", Side.JAVA));
            assertThat(server.calls("add", Side.FPGA)).isGreaterThanOrEqualTo(10);

            // What the manual says cannot cross: a result in place, and a session for each caller.
            CipherService cipher = carry(CipherService.class, "tdes-modes", server, from, client, to);
            byte[] block = new byte[8];
            cipher.init(CipherService.Mode.CBC, false, Ciphers.bytes(new Random(1), 24), new byte[8]);
            client.service(CipherService.class, "tdes-modes", client.install(new TestBundle("keyless")))
                    .update(block, 0, 8, block, 0);
            assertThat(block).containsOnly(0);
            assertThat(server.status("tdes-modes").sessions()).isEqualTo(1);
        }
    }
}
