package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Trailer;
import org.juggle.services.crypto.CipherService.Mode;

/**
 * Vouches for a block cipher's calls with the {@link KnownText}, in each call's mode and direction. Its answer is
 * known under a key of its own. Where calls keep their key, it learns the answer under that one, which spares the core
 * two changes of key and also tries the round keys that it holds. In ECB and CBC decryption the text can then follow
 * the data in the same packet.
 */
final class KnownAnswers {
    /** In CBC encryption each block waits for the one before, so only a few vouch for the chaining. */
    private static final int CHAINED_BLOCKS = 4;

    private final BlockCore core;
    private final int blockBytes;
    private final byte[] answer;
    private final Trailer trailer;
    private final KeyBytes knownKey = new KeyBytes();
    private final KeyBytes lastKey = new KeyBytes();
    private @Nullable Mode lastMode;
    private boolean lastDecrypts;
    private OptionalInt checksumUnderLastKey = OptionalInt.empty();
    private boolean isSending;

    KnownAnswers(BlockCore core, int blockBytes) {
        this.core = core;
        this.blockBytes = blockBytes;
        this.answer = new byte[KnownText.BLOCKS * blockBytes];
        this.trailer = new Trailer(KnownText.text(answer.length), ByteBuffer.wrap(answer));
    }

    /** Null unless the answer is known whatever data comes before it. */
    @Nullable
    Trailer trailerFor(Mode mode, boolean decrypt, KeyBytes key) {
        return !isSending && mode != Mode.CTR && checksumUnderLastKey.isPresent() && isAsLast(mode, decrypt, key)
                ? trailer
                : null;
    }

    private boolean isAsLast(Mode mode, boolean decrypt, KeyBytes key) {
        return mode == lastMode && decrypt == lastDecrypts && key.isEqual(lastKey);
    }

    void vouchFor(Mode mode, boolean decrypt, KeyBytes key, boolean hasTrailerFollowed) {
        if (hasTrailerFollowed) {
            KnownText.check(checksumAfterFirstBlock(), checksumUnderLastKey.orElseThrow());
        } else if (!isAsLast(mode, decrypt, key)) {
            checksumUnderLastKey = OptionalInt.empty();
            lastKey.set(key);
            lastMode = mode;
            lastDecrypts = decrypt;
            checkUnderKnownKey(mode, decrypt);
        } else if (mode == Mode.CBC && !decrypt) {
            checkUnderKnownKey(mode, false);
        } else {
            send(mode, decrypt, lastKey, KnownText.BLOCKS);
            int checksum = checksumAfterFirstBlock();
            if (checksumUnderLastKey.isEmpty()) {
                checkUnderKnownKey(mode, decrypt);
                checksumUnderLastKey = OptionalInt.of(checksum);
            }
            KnownText.check(checksum, checksumUnderLastKey.getAsInt());
        }
    }

    /** In CBC the first depends on the block before it. */
    private int checksumAfterFirstBlock() {
        return KnownText.checksum(answer, blockBytes, answer.length - blockBytes);
    }

    private void checkUnderKnownKey(Mode mode, boolean decrypt) {
        knownKey.set(KnownText.bytes(lastKey.length()));
        boolean isChained = mode == Mode.CBC && !decrypt;
        check(mode, decrypt, isChained ? CHAINED_BLOCKS : KnownText.BLOCKS);
        if (isChained) {
            check(Mode.ECB, false, KnownText.BLOCKS);
        }
    }

    private void check(Mode mode, boolean decrypt, int blocks) {
        send(mode, decrypt, knownKey, blocks);
        KnownText.check(
                KnownText.checksum(answer, 0, blocks * blockBytes),
                core.knownChecksum(mode, decrypt, knownKey.length()));
    }

    private void send(Mode mode, boolean decrypt, KeyBytes key, int blocks) {
        int length = blocks * blockBytes;
        byte[] iv = KnownText.bytes(mode == Mode.ECB ? 0 : blockBytes);
        isSending = true;
        core.run(mode, decrypt, key, iv, KnownText.text(length), ByteBuffer.wrap(answer, 0, length));
        isSending = false;
    }

    void forget() {
        lastKey.erase();
        Arrays.fill(answer, (byte) 0);
    }
}
