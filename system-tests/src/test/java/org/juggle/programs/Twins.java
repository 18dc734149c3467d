package org.juggle.programs;

import java.nio.ByteBuffer;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Makes each call on the provider and on the JDK, and fails where a caller could tell them apart. */
public final class Twins {
    /** Returns what a caller could see of it. */
    interface Call<T> {
        Object on(T target, boolean isOurs) throws Exception;
    }

    final Provider juggle;
    final Random random;
    private final Runnable beforeEachCall;
    private final Deque<String> history = new ArrayDeque<>();

    /** {@code beforeEachCall} may move services. */
    public Twins(Provider juggle, long seed, Runnable beforeEachCall) {
        this.juggle = juggle;
        this.random = new Random(seed);
        this.beforeEachCall = beforeEachCall;
    }

    /** Arguments: a seed, and the rounds for each algorithm. */
    public static void main(String[] arguments) throws Exception {
        Twins twins = new Twins(Security.getProviders()[0], Long.parseLong(arguments[0]), () -> {});
        int rounds = Integer.parseInt(arguments[1]);
        for (String algorithm : List.of(arguments).subList(2, arguments.length)) {
            twins.compare(algorithm, rounds);
        }
        System.out.println(twins.juggle.getName() + " agrees with the JDK");
    }

    /** Takes the name of a cipher, digest, MAC or signature. */
    public void compare(String algorithm, int rounds) throws Exception {
        for (int round = 0; round < rounds; round++) {
            history.clear();
            history.add(algorithm + ", round " + round);
            if (algorithm.startsWith("RSA/")) {
                new RsaCalls(this).cipher(algorithm);
            } else if (algorithm.contains("RSA")) {
                new RsaCalls(this).signature(algorithm);
            } else if (algorithm.startsWith("SHA")) {
                new HashCalls(this).digest(algorithm);
            } else if (algorithm.startsWith("Hmac")) {
                new HashCalls(this).mac(algorithm);
            } else {
                new CipherCalls(this, algorithm).run();
            }
        }
    }

    /** Returns the exception that both threw, or null. */
    <T> Exception both(String what, T ours, T jdk, Call<T> call) {
        history.add(what);
        beforeEachCall.run();
        Object expected = outcome(call, jdk, false);
        Object actual = outcome(call, ours, true);
        if (!describe(expected).equals(describe(actual))) {
            throw new AssertionError(
                    String.join("\n", history) + "\nthe JDK: " + shorten(expected) + "\nJuggle:  " + shorten(actual),
                    actual instanceof Exception cause ? cause : null);
        }
        return expected instanceof Exception thrown ? thrown : null;
    }

    private static <T> Object outcome(Call<T> call, T target, boolean isOurs) {
        try {
            return call.on(target, isOurs);
        } catch (Exception e) {
            return e;
        }
    }

    private static String shorten(Object outcome) {
        String text = outcome instanceof Exception ? outcome.toString() : describe(outcome);
        return text.length() < 400 ? text : text.substring(0, 200) + " ... " + text.substring(text.length() - 200);
    }

    private static String describe(Object outcome) {
        if (outcome instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (outcome instanceof List<?> parts) {
            return parts.stream().map(Twins::describe).toList().toString();
        }
        return outcome instanceof Exception ? outcome.getClass().getName() : String.valueOf(outcome);
    }

    byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Mostly around the sizes of blocks. */
    int size() {
        return random.nextInt(8) == 0 ? random.nextInt(6000) : random.nextInt(random.nextBoolean() ? 34 : 300);
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    /** A slice of a heap or direct buffer, at an odd position, with these bytes remaining. */
    static ByteBuffer buffer(byte[] content, boolean direct, int position) {
        ByteBuffer whole = direct
                ? ByteBuffer.allocateDirect(content.length + position + 5)
                : ByteBuffer.allocate(content.length + position + 5);
        return whole.slice(3, content.length + position).put(position, content).position(position);
    }

    /** Makes equal inputs of one kind, which may be read-only. */
    Supplier<ByteBuffer> inputs(byte[] content) {
        boolean direct = random.nextBoolean();
        boolean readOnly = oneIn(3);
        int position = random.nextInt(9);
        return () ->
                readOnly ? buffer(content, direct, position).asReadOnlyBuffer() : buffer(content, direct, position);
    }
}
