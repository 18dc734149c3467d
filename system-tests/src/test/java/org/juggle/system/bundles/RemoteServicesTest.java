package org.juggle.system.bundles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Cipher;
import org.juggle.controller.Side;
import org.juggle.framework.Home;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.crypto.MessageCrypto;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Rig;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;
import org.osgi.service.remoteserviceadmin.ExportRegistration;
import org.osgi.service.remoteserviceadmin.RemoteServiceAdmin;

/** Two frameworks, joined by Apache Aries's Remote Service Admin and its TCP provider. */
class RemoteServicesTest {
    private static final Map<String, Object> HOW =
            Map.of("service.exported.interfaces", "*", "aries.rsa.hostname", "127.0.0.1", "aries.rsa.port", "0");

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
        if (rig.context.getServiceReference(RemoteServiceAdmin.class) == null) {
            rig.framework.deploy(Path.of("target/peers/rsa"));
        }
        Rig.eventually(() -> rig.context.getServiceReference(RemoteServiceAdmin.class) != null);
        return rig.context.getService(rig.context.getServiceReference(RemoteServiceAdmin.class));
    }

    private static <T> T carry(
            Class<T> type, String name, Rig server, RemoteServiceAdmin from, Rig client, RemoteServiceAdmin to) {

        ExportRegistration export = from.exportService(
                        server.reference(type, name).orElseThrow(), HOW)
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
        }
    }

    @Test
    void aServiceThatWouldBehaveOtherwiseFromAfarIsRefusedWithTheReason() throws Exception {
        try (Rig server = new Rig(RemoteServicesTest::withRemoteServices)) {
            RemoteServiceAdmin admin = adminOf(server);
            for (ServiceReference<?> service : List.of(
                    server.reference(CipherService.class, "tdes-modes").orElseThrow(),
                    server.reference(EncryptionService.class, "tdes").orElseThrow())) {
                assertThat(admin.exportService(service, HOW)).allMatch(export -> export.getException() != null);
            }

            assertThat(server.log)
                    .anyMatch(line ->
                            line.contains("tdes cannot be exported, as all remote callers would share the state"));
            assertThat(server.status("tdes-modes").sessions()).isZero();
        }
    }

    private static void offerMessageCrypto(Rig rig) throws Exception {
        Path bundle = Home.fromProperty().bundles("standalone").get(0);
        rig.context.installBundle(bundle.toUri().toString()).start();
    }

    private static ServiceReference<MessageCrypto> messageCrypto(Rig rig, String filter) throws Exception {
        return rig.context
                .getServiceReferences(MessageCrypto.class, filter)
                .iterator()
                .next();
    }

    @Test
    void callsGoToTwoHostsAndOnAtTheOtherWhenOneEnds() throws Exception {
        byte[] key = Ciphers.bytes(new Random(1), 24);
        byte[] message = Ciphers.bytes(new Random(2), 4096);
        byte[] expected = Ciphers.expected(key, message, Cipher.ENCRYPT_MODE);
        try (Rig first = new Rig(RemoteServicesTest::withRemoteServices);
                Rig second = new Rig(RemoteServicesTest::withRemoteServices);
                Rig client = new Rig(launcher -> withRemoteServices(launcher).withoutCoModules())) {
            for (Rig host : List.of(first, second)) {
                offerMessageCrypto(host);
                host.juggler().juggle("tdes-modes");
                ExportRegistration export = adminOf(host)
                        .exportService(messageCrypto(host, "(!(juggle.spread=*))"), HOW)
                        .iterator()
                        .next();
                adminOf(client).importService(export.getExportReference().getExportedEndpoint());
            }
            offerMessageCrypto(client);
            MessageCrypto crypto = client.context.getService(messageCrypto(client, "(juggle.spread=true)"));

            for (int call = 0; call < 6; call++) {
                assertThat(crypto.encrypt("DESede/ECB", key, new byte[0], message))
                        .isEqualTo(expected);
            }
            assertThat(List.of(first.calls("tdes-modes", Side.FPGA), second.calls("tdes-modes", Side.FPGA)))
                    .allMatch(calls -> calls > 0);
            first.close();

            for (int call = 0; call < 3; call++) {
                assertThat(crypto.decrypt("DESede/ECB", key, new byte[0], expected))
                        .isEqualTo(message);
                assertThat(crypto.digest("SHA-384", message))
                        .isEqualTo(MessageDigest.getInstance("SHA-384").digest(message));
                byte[] sealed = crypto.encrypt("AES/GCM", key, new byte[12], message);
                assertThat(crypto.decrypt("AES/GCM", key, new byte[12], sealed)).isEqualTo(message);
                assertThatThrownBy(() -> crypto.decrypt("AES/GCM", key, new byte[16], sealed))
                        .hasMessageContaining("tag is wrong");
            }
        }
    }
}
