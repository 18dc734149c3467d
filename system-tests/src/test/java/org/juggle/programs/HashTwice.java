package org.juggle.programs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/** Hashes, waits for the named threads, hashes again, and returns from main. */
public final class HashTwice {
    private HashTwice() {}

    public static void main(String[] arguments) throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        System.out.println(digest.getProvider().getName() + " "
                + HexFormat.of().formatHex(digest.digest("abc".getBytes(US_ASCII))));
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (List.of(arguments).contains(thread.getName())) {
                System.out.println("did not wait for " + thread.getName());
                thread.join();
            }
        }
        digest.digest(new byte[1000]);
    }
}
