package org.juggle.comodules.sha;

import java.util.HexFormat;
import java.util.List;

/** A hash function of FIPS 180-4. Nothing writes to {@code initialHash}. */
@SuppressWarnings("ArrayRecordComponent") // there is one instance of each
record Algorithm(String name, Family family, int digestBytes, byte[] initialHash) {
    static final List<Algorithm> ALL = List.of(
            of("SHA-1", Family.SHA1, 20, "67452301efcdab8998badcfe10325476c3d2e1f0"),
            of("SHA-224", Family.SHA256, 28, "c1059ed8367cd5073070dd17f70e5939ffc00b316858151164f98fa7befa4fa4"),
            of("SHA-256", Family.SHA256, 32, "6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19"),
            of(
                    "SHA-384",
                    Family.SHA512,
                    48,
                    "cbbb9d5dc1059ed8629a292a367cd5079159015a3070dd17152fecd8f70e5939"
                            + "67332667ffc00b318eb44a8768581511db0c2e0d64f98fa747b5481dbefa4fa4"),
            of(
                    "SHA-512",
                    Family.SHA512,
                    64,
                    "6a09e667f3bcc908bb67ae8584caa73b3c6ef372fe94f82ba54ff53a5f1d36f1"
                            + "510e527fade682d19b05688c2b3e6c1f1f83d9abfb41bd6b5be0cd19137e2179"),
            of(
                    "SHA-512/224",
                    Family.SHA512,
                    28,
                    "8c3d37c819544da273e1996689dcd4d61dfab7ae32ff9c82679dd514582f9fcf"
                            + "0f6d2b697bd44da877e36f7304c489423f9d85a86a1d36c81112e6ad91d692a1"),
            of(
                    "SHA-512/256",
                    Family.SHA512,
                    32,
                    "22312194fc2bf72c9f555fa3c84c64c22393b86b6f53b151963877195940eabd"
                            + "96283ee2a88effe3be5e1e25538639922b0199fc2c85b8aa0eb72ddc81c52ca2"));

    private static Algorithm of(String name, Family family, int digestBytes, String initialHash) {
        return new Algorithm(name, family, digestBytes, HexFormat.of().parseHex(initialHash));
    }
}
