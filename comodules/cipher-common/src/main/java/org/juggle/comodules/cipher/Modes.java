package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.Portable;
import org.juggle.services.crypto.CipherService;

/** What both sides of a {@link CipherService} share: its rules and its state. */
public abstract class Modes implements CipherService, Forgetful, Portable {
    private final CipherShape shape;
    private final KeyBytes ownKey = new KeyBytes();
    private @Nullable Operation operation;

    Modes(CipherShape shape) {
        this.shape = shape;
    }

    /** Called when the next bytes will not follow from the last. */
    abstract void interrupted();

    /** Transforms at least one byte, which lie where {@code operation} has come to. */
    abstract void run(Operation at, byte[] input, int offset, int length, byte[] output, int outputOffset);

    /** The same for two buffers of one length, which are its own to move. */
    abstract void run(Operation at, ByteBuffer input, ByteBuffer output);

    @Override
    public final void init(Mode mode, boolean decrypt, byte[] key, byte[] iv) {
        replace(Operation.begin(shape, mode, decrypt, key, iv, ownKey));
    }

    @Override
    public final void update(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        if (operation == null) {
            throw new IllegalStateException("no operation has begun");
        }
        Objects.checkFromIndexSize(offset, length, input.length);
        Objects.checkFromIndexSize(outputOffset, length, output.length);
        if (operation.mode != Mode.CTR) {
            shape.checkWholeBlocks(length);
        }
        if (length == 0) {
            return;
        }
        if (operation.mode == Mode.CBC && operation.decrypt) {
            // The output may be about to overwrite it.
            byte[] lastBlock = Arrays.copyOfRange(input, offset + length - shape.blockBytes(), offset + length);
            run(operation, input, offset, length, output, outputOffset);
            operation.pass(lastBlock, 0, lastBlock.length);
        } else {
            run(operation, input, offset, length, output, outputOffset);
            operation.pass(output, outputOffset, length);
        }
    }

    @Override
    public final void transform(ByteBuffer input, ByteBuffer output) {
        if (operation == null) {
            throw new IllegalStateException("no operation has begun");
        }
        int length = input.remaining();
        ByteBuffer result = output.slice(output.position(), length);
        if (result.isReadOnly()) {
            throw new ReadOnlyBufferException();
        } else if (operation.mode != Mode.CTR) {
            shape.checkWholeBlocks(length);
        }
        if (length == 0) {
            return;
        }
        byte[] lastBlock = new byte[operation.mode == Mode.CBC ? shape.blockBytes() : 0];
        if (operation.decrypt) {
            input.get(input.limit() - lastBlock.length, lastBlock);
        }
        run(operation, input.slice(), result.slice());
        if (!operation.decrypt) {
            result.get(length - lastBlock.length, lastBlock);
        }
        operation.passUpTo(lastBlock, length);
    }

    public final @Nullable Operation save() {
        return operation == null ? null : operation.copyWithKeyIn(new KeyBytes());
    }

    public final void restore(@Nullable Operation saved) {
        replace(saved == null ? null : saved.copyWithKeyIn(ownKey));
    }

    @Override
    public final Object[] toPlain() {
        return operation == null ? new Object[0] : operation.toPlain();
    }

    @Override
    public final void fromPlain(Object[] plain) {
        replace(plain.length == 0 ? null : Operation.fromPlain(shape, plain, ownKey));
    }

    private void replace(@Nullable Operation next) {
        if (next == null) {
            ownKey.erase();
        }
        operation = next;
        interrupted();
    }
}
