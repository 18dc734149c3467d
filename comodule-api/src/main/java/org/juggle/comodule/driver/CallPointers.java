package org.juggle.comodule.driver;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.juggle.comodule.Access;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Region;
import org.juggle.comodule.SharedBuffer;

/** The arguments of a generated driver's call that go to the core as pointers. */
final class CallPointers {
    /** {@code rows} are the part of {@code data} that the call declares. */
    private record Argument(RegisterParts register, Object data, List<Buffer> rows, SharedBuffer shared) {}

    private final List<Argument> arguments = new ArrayList<>();

    /** The core reaches only the first {@code elements}, as the rest may be another thread's. */
    void add(RegisterParts register, Object data, long elements, Access access) {
        if (access != Access.IN && data instanceof Buffer buffer && buffer.isReadOnly()) {
            throw new Declined("an output is read-only");
        } else if (elements % register.addresses().length != 0) {
            throw new Declined("an array cannot be cut into " + register.addresses().length + " equal parts");
        }
        List<Buffer> rows = LittleEndian.firstOf(data, elements);
        ByteBuffer bytes;
        if (rows.size() == 1) {
            bytes = LittleEndian.bytesOf(rows.get(0));
        } else {
            bytes = ByteBuffer.allocate(Math.toIntExact(elements * LittleEndian.elementBytes(data.getClass())));
            rows.forEach(row -> bytes.put(LittleEndian.bytesOf(row)));
            bytes.flip();
        }
        arguments.add(new Argument(register, data, rows, new SharedBuffer(bytes, access)));
    }

    boolean isEmpty() {
        return arguments.isEmpty();
    }

    /** Runs {@code work} with the buffers in memory. Its first step is to be the one that it is given. */
    void during(Region region, Work work) {
        if (arguments.isEmpty()) {
            work.run(() -> {});
            return;
        }
        refuseAliases();
        region.share(
                arguments.stream().map(Argument::shared).toList(),
                pointers -> work.run(() -> writePointers(region, pointers)));
        for (Argument argument : arguments) {
            if (argument.shared.access() != Access.IN && !LittleEndian.isBytes(argument.data)) {
                ByteBuffer written = argument.shared.bytes().slice();
                for (Buffer row : argument.rows) {
                    int size = (int) LittleEndian.sizeOf(row);
                    region.keep(row);
                    LittleEndian.copy(written.slice(written.position(), size), row);
                    written.position(written.position() + size);
                }
            }
        }
    }

    interface Work {
        void run(Runnable writePointers);
    }

    private void writePointers(Region region, long[] pointers) {
        for (int index = 0; index < pointers.length; index++) {
            if (arguments.get(index).register.words() == 1 && pointers[index] >>> Integer.SIZE != 0) {
                throw new Declined("the DMA memory lies beyond a pointer of 32 bits");
            }
        }
        for (int index = 0; index < pointers.length; index++) {
            Argument argument = arguments.get(index);
            long pointer = pointers[index];
            for (int address : argument.register.addresses()) {
                for (int word = 0; word < argument.register.words(); word++) {
                    region.write(address + word * Integer.BYTES, (int) (pointer >>> (word * Integer.SIZE)));
                }
                pointer += argument.shared.bytes().remaining() / argument.register.addresses().length;
            }
        }
    }

    /** The core gets copies, so it would not see in one what it writes to the other, as Java would. */
    private void refuseAliases() {
        IdentityHashMap<Object, Access> seen = new IdentityHashMap<>();
        for (Argument argument : arguments) {
            Access access = argument.shared.access();
            for (Object row : LittleEndian.rowsOf(argument.data)) {
                Access before =
                        seen.put(row instanceof Buffer buffer && buffer.hasArray() ? buffer.array() : row, access);
                if (before != null && (before != Access.IN || access != Access.IN)) {
                    throw new Declined("an array that the core writes is passed twice");
                }
            }
        }
    }
}
