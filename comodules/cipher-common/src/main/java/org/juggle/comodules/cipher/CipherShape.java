package org.juggle.comodules.cipher;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import java.util.Set;
import org.juggle.services.crypto.CipherService.Mode;
import org.juggle.services.crypto.EncryptionService;

/** What a block cipher takes. */
public record CipherShape(int blockBytes, List<Integer> keyLengths, Set<Mode> modes) {
    void checkKey(byte[] key) {
        // Not contains, whose call of equals is a tenth of the provider's cost for a message.
        for (int index = 0; index < keyLengths.size(); index++) {
            if (keyLengths.get(index) == key.length) {
                return;
            }
        }
        throw new IllegalArgumentException("the key has " + key.length + " bytes, and must have "
                + keyLengths.stream().map(String::valueOf).collect(joining(" or ")));
    }

    void checkWholeBlocks(int size) {
        if (size % blockBytes != 0) {
            throw new IllegalArgumentException(size + " bytes are no whole number of " + blockBytes + "-byte blocks");
        }
    }

    /** The rules of {@link EncryptionService#encrypt}. */
    void checkBuffer(ByteBuffer data, int size) {
        if (size < 0 || size > data.remaining()) {
            throw new IllegalArgumentException("the size is " + size + ", and " + data.remaining() + " bytes remain");
        }
        checkWholeBlocks(size);
        if (data.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
    }
}
