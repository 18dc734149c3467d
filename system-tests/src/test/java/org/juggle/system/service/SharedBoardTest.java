package org.juggle.system.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.interfaces.RSAKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.impl.IdentifiedDriver;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.fixtures.impl.ProbedAdderDriver;
import org.juggle.framework.socket.OwnerConnection;
import org.juggle.framework.socket.SocketServer;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.DigestService;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.crypto.GcmService;
import org.juggle.services.crypto.RsaService;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.Service;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JVMs that use the board of a Juggle in another process. */
class SharedBoardTest {
    private final Random random = new Random(1);
    private final byte[] key = Ciphers.bytes(random, 24);

    @TempDir
    Path folder;

    private Rig guest() throws Exception {
        return new Rig(launcher -> OwnerConnection.prepare(launcher, folder.resolve("s")));
    }

    /** Makes the call until it has run in hardware once. */
    private static void reachHardware(Rig guest, String service, Callable<?> call) throws Exception {
        long before = guest.calls(service, Side.FPGA);
        Rig.eventually(() -> {
            call.call();
            return guest.calls(service, Side.FPGA) > before;
        });
    }

    @Test
    void stateStaysWithTheGuestWhateverHappensToTheOwner() throws Exception {
        Cipher jdk = Cipher.getInstance("DESede/CBC/NoPadding");
        jdk.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "DESede"), new IvParameterSpec(new byte[8]));
        try (Rig guest = guest()) {
            CipherService cipher = guest.service(CipherService.class, "tdes-modes");
            cipher.init(CipherService.Mode.CBC, false, key, new byte[8]);
            Callable<?> goOn = () -> {
                byte[] data = Ciphers.bytes(random, 520);
                byte[] expected = data.clone();
                jdk.update(data, 8, 504, expected, 8);
                cipher.update(data, 8, 504, data, 8);
                return assertThat(data).isEqualTo(expected);
            };
            goOn.call();
            for (String end : List.of("STOP", "KILL")) {
                try (Service owner = Service.headless(folder)) {
                    owner.execute("juggle tdes-modes");
                    reachHardware(guest, "tdes-modes", goOn);
                    assertThat(owner.execute("juggle:stats")).contains("process.");

                    Run.shell(folder, "kill -" + end + " " + owner.process.pid())
                            .succeeded();
                    long inJava = guest.calls("tdes-modes", Side.JAVA);
                    goOn.call();
                    goOn.call();
                    assertThat(guest.calls("tdes-modes", Side.JAVA)).isEqualTo(inJava + 2);
                }
            }
        }
    }

    @Test
    void everyKindOfStateGoesThereAndBack() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        KeyPair pair = generator.generateKeyPair();
        byte[] data = Ciphers.bytes(random, 1000);
        try (Service owner = Service.headless(folder);
                Rig guest = guest()) {
            owner.execute("juggle tdes", "juggle sha256", "juggle rsa", "juggle aes-gcm");
            EncryptionService replayed = guest.service(EncryptionService.class, "tdes");
            for (byte[] each : List.of(key, Ciphers.bytes(random, 24))) {
                replayed.loadKey(each);
                reachHardware(guest, "tdes", () -> {
                    Ciphers.assertEncrypts(replayed, each, data);
                    return null;
                });
            }
            DigestService sha = guest.service(DigestService.class, "sha256");
            reachHardware(guest, "sha256", () -> {
                sha.reset("SHA-224");
                sha.update(data, 0, 301);
                sha.update(data, 301, 699);
                return assertThat(sha.digest())
                        .isEqualTo(MessageDigest.getInstance("SHA-224").digest(data));
            });
            RsaService rsa = guest.service(RsaService.class, "rsa");
            Cipher open = Cipher.getInstance("RSA/ECB/NoPadding");
            open.init(Cipher.ENCRYPT_MODE, pair.getPublic());
            rsa.loadKey((RSAKey) pair.getPrivate());
            reachHardware(
                    guest,
                    "rsa",
                    () -> assertThat(open.doFinal(rsa.apply(new byte[] {42}))).endsWith(0, 42));
            GcmService gcm = guest.service(GcmService.class, "aes-gcm");
            reachHardware(guest, "aes-gcm", () -> {
                Cipher jdk = Cipher.getInstance("AES/GCM/NoPadding");
                jdk.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]));
                byte[] sealed = new byte[1016];
                gcm.begin(new GcmService.Parameters(key, new byte[12], new byte[0], 16));
                gcm.update(data, 0, 512, sealed, 0);
                gcm.finish(data, 512, 488, sealed, 512);
                return assertThat(sealed).isEqualTo(jdk.doFinal(data));
            });

            assertThatThrownBy(() -> replayed.encrypt(ByteBuffer.allocate(9), 9))
                    .isInstanceOf(IllegalArgumentException.class);
            assertThat(owner.log()).doesNotContain("fault");
        }
    }

    @Test
    void theOwnersControllerWeighsAGuestsCallsAndAnotherVersionStaysInJava() throws Exception {
        try (Rig owner = new Rig(launcher -> launcher.controller("adaptive"));
                SocketServer server = SocketServer.bind(folder.resolve("s"), null);
                Rig guest = guest()) {
            server.serve(owner.framework);
            owner.install(TestBundle.adder("biased", "add_r3.bit"));
            owner.juggler().juggle("biased");
            guest.install(TestBundle.coModule(
                            "biased",
                            BiasedAdder.class,
                            ProbedAdder.class,
                            IdentifiedDriver.class,
                            TestBundle.REPLAY_KEY,
                            "add_r3.bit")
                    .classes(ProbedAdderDriver.class));
            BiasedAdder other = guest.service(BiasedAdder.class, "biased");
            EncryptionService cipher = guest.service(EncryptionService.class, "tdes");
            cipher.loadKey(key);
            ByteBuffer data = ByteBuffer.allocate(64 << 10);

            reachHardware(guest, "tdes", () -> other.add(1, 2) + cipher.encrypt(data, data.capacity()));

            assertThat(owner.calls("tdes", Side.JAVA)).isPositive();
            assertThat(guest.calls("biased", Side.FPGA) + owner.calls("biased", Side.FPGA))
                    .isZero();
        }
    }

    @Test
    void anUnchangedProgramsProviderUsesTheServicesBoard() throws Exception {
        Files.writeString(folder.resolve("Hash.java"), """
                public class Hash {
                    public static void main(String[] arguments) throws Exception {
                        java.util.Set<String> hashes = new java.util.TreeSet<>();
                        while (System.in.available() == 0) {
                            byte[] hash = java.security.MessageDigest.getInstance("SHA-256").digest(new byte[70_000]);
                            hashes.add(java.util.HexFormat.of().formatHex(hash));
                            Thread.sleep(20);
                        }
                        java.nio.file.Files.write(java.nio.file.Path.of("hashes"), hashes);
                    }
                }
                """);
        ProcessBuilder command = Run.command(folder, "java", "Hash.java");
        command.environment().put("JUGGLE_SOCKET", folder.resolve("s").toString());
        try (Rig owner = new Rig(launcher -> launcher);
                SocketServer server = SocketServer.bind(folder.resolve("s"), null);
                Service program = new Service(command)) {
            server.serve(owner.framework);
            owner.juggler().juggle("sha256");
            Rig.eventually(() -> !program.process.isAlive() || owner.calls("sha256", Side.FPGA) > 4);
            program.process.getOutputStream().write('\n');
            program.process.getOutputStream().flush();

            assertThat(program.process.waitFor()).as(program.log()).isZero();
            assertThat(owner.calls("sha256", Side.FPGA)).isGreaterThan(4);
            assertThat(Files.readAllLines(folder.resolve("hashes")))
                    .containsExactly(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(new byte[70_000])));
        }
    }
}
