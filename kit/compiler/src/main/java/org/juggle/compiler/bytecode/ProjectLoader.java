package org.juggle.compiler.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import org.objectweb.asm.Opcodes;

/** Loads what is to be compiled, also from a later javac than this JDK's. No instruction has been added since 17. */
final class ProjectLoader extends URLClassLoader {
    private static final int VERSION_OFFSET = 6;

    ProjectLoader(URL[] entries) {
        super(entries, getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            return super.findClass(name);
        } catch (UnsupportedClassVersionError later) {
            try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = file.readAllBytes();
                ByteBuffer.wrap(bytes).putShort(VERSION_OFFSET, (short) Opcodes.V17);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
