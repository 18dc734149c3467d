package org.juggle.jce.engines.rsa;

/** An encoding of RFC 8017, between a message and a block as long as the modulus. */
interface RsaPadding {
    /** The bytes of a block that the message cannot use. */
    int overhead();

    byte[] pad(byte[] message, int blockBytes);

    /** Returns where the message begins, or a negative number. Its time says nothing of what was wrong. */
    int unpad(byte[] block);

    /** No padding: the message is the number. */
    final class None implements RsaPadding {
        @Override
        public int overhead() {
            return 0;
        }

        @Override
        public byte[] pad(byte[] message, int blockBytes) {
            return message;
        }

        @Override
        public int unpad(byte[] block) {
            return 0;
        }
    }
}
