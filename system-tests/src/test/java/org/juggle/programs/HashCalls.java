package org.juggle.programs;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Random calls of a digest or a MAC, and of its clones. */
final class HashCalls {
    private static final int CALLS = 25;

    private final Twins twins;
    private final Random random;

    HashCalls(Twins twins) {
        this.twins = twins;
        this.random = twins.random;
    }

    void digest(String algorithm) throws Exception {
        List<MessageDigest> ours = new ArrayList<>(List.of(MessageDigest.getInstance(algorithm, twins.juggle)));
        List<MessageDigest> jdk = new ArrayList<>(List.of(MessageDigest.getInstance(algorithm, "SUN")));
        for (int call = 0; call < CALLS; call++) {
            int which = random.nextInt(ours.size());
            int kind = random.nextInt(10);
            byte[] data = twins.bytes(1 + twins.size());
            Supplier<ByteBuffer> inputs = twins.inputs(data);
            twins.both("call " + kind + " on " + which + " with " + data.length, ours, jdk, (all, isOurs) -> {
                MessageDigest digest = all.get(which);
                byte[] output = new byte[data.length];
                switch (kind) {
                    case 0 -> all.add((MessageDigest) digest.clone());
                    case 1 -> digest.reset();
                    case 2 -> output = digest.digest();
                    case 3 -> digest.digest(output, 1, output.length - 1);
                    case 4 -> digest.update(data[0]);
                    case 5 -> digest.update(inputs.get());
                    case 6 -> digest.update(data, data[0] % 3, data.length - 1);
                    default -> digest.update(data);
                }
                return List.of(digest.getAlgorithm(), digest.getDigestLength(), output);
            });
        }
        twins.both(
                "the ends",
                ours,
                jdk,
                (all, isOurs) -> all.stream().map(MessageDigest::digest).toList());
    }

    void mac(String algorithm) throws Exception {
        List<Mac> ours = new ArrayList<>(List.of(Mac.getInstance(algorithm, twins.juggle)));
        List<Mac> jdk = new ArrayList<>(List.of(Mac.getInstance(algorithm, "SunJCE")));
        for (int call = 0; call < CALLS; call++) {
            int which = random.nextInt(ours.size());
            int kind = call == 1 ? 2 : random.nextInt(10);
            byte[] data = twins.bytes(1 + twins.size());
            Supplier<ByteBuffer> inputs = twins.inputs(data);
            twins.both("call " + kind + " on " + which + " with " + data.length, ours, jdk, (all, isOurs) -> {
                Mac mac = all.get(which);
                byte[] output = new byte[data.length];
                if (!isOurs && (kind == 2 || (kind == 7 && data[0] >= 0 && data[0] <= 64))) {
                    // The JDK hashes a long key together with the message that it interrupts.
                    mac.reset();
                }
                switch (kind) {
                    case 0 -> all.add((Mac) mac.clone());
                    case 1 -> mac.reset();
                    case 2 -> mac.init(new SecretKeySpec(data, algorithm));
                    case 3 -> output = mac.doFinal();
                    case 4 -> mac.doFinal(output, 1);
                    case 5 -> mac.update(data[0]);
                    case 6 -> mac.update(inputs.get());
                    case 7 ->
                        mac.init(
                                data[0] < 0 ? null : new SecretKeySpec(data, "AES"),
                                data[0] > 64 ? new IvParameterSpec(data) : null);
                    default -> mac.update(data);
                }
                return List.of(mac.getMacLength(), output);
            });
        }
        for (int which = 0; which < ours.size(); which++) {
            twins.both("the end of " + which, ours.get(which), jdk.get(which), (mac, isOurs) -> mac.doFinal());
        }
    }
}
