package org.juggle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The random programs must find a mistake in each pass. Each is planted in the pass's own class file. */
@Tag("long")
class PlantedMistakesTest {
    private static final int PROGRAMS = 150;

    /** Loads the compiler anew. In one method, it takes one operation, or piece of Verilog, for another. */
    private static final class FaultyCompiler extends ClassLoader {
        private final String[] place;
        private final String right;
        private final String wrong;
        private int planted;

        FaultyCompiler(String place, String right, String wrong) {
            super(PlantedMistakesTest.class.getClassLoader());
            this.place = place.split("#");
            this.right = right;
            this.wrong = wrong;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            if (!name.startsWith("org.juggle.compiler.") || findLoadedClass(name) != null) {
                return super.loadClass(name, resolves);
            }
            try (InputStream file = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
                ClassNode type = new ClassNode();
                new ClassReader(file).accept(type, 0);
                type.methods.stream()
                        .filter(method -> name.endsWith("." + place[0]) && method.name.contains(place[1]))
                        .forEach(method -> method.instructions.forEach(this::spoil));
                ClassWriter changed = new ClassWriter(0);
                type.accept(changed);
                return defineClass(name, changed.toByteArray(), 0, changed.toByteArray().length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        private void spoil(AbstractInsnNode instruction) {
            if (instruction instanceof FieldInsnNode field && field.name.equals(right)) {
                field.name = wrong;
            } else if (instruction instanceof MethodInsnNode call && call.name.equals(right)) {
                call.name = wrong;
            } else if (instruction instanceof LdcInsnNode text
                    && text.cst instanceof String string
                    && string.contains(right)) {
                text.cst = string.replace(right, wrong);
            } else {
                return;
            }
            planted++;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Arithmetic#<clinit>;        USHR;   SHR;    translation
            Ranges#and;                 min;    max;    ''
            Narrowing#countedRange;     max;    min;    ''
            Counter#build;              DIV;    MUL;    ''
            Bounds#indexOf;             ADD;    SUB;    offloading
            Lowering#partialProducts;   ADD;    XOR;    lowering
            Lanes#of;                   OR;     AND;    lanes
            Balancing#copy;             addAll; containsAll; balancing
            Holding#copy;               and;    or;     holding
            Foresight$Rounds#copy;      ADD;    SUB;    foresight
            Widths#ofOperand;           union;  intersection; known items
            Stages#writeOf;             max;    min;    ''
            Netlist#symbolOf;           ^;      |;      known items
            """)
    void aMistakeIsFound(String place, String right, String wrong, String shownBy, @TempDir Path folder)
            throws Exception {
        FaultyCompiler compiler = new FaultyCompiler(place, right, wrong);
        boolean simulates = place.matches("(Widths|Stages|Netlist).*");

        Object failure = compiler.loadClass(RandomTrial.class.getName())
                .getMethod("firstFailure", int.class, Path.class, boolean.class)
                .invoke(null, PROGRAMS, folder, simulates);

        assertThat(compiler.planted).isPositive();
        assertThat((String) failure).isNotEmpty().contains(shownBy).doesNotContain("LinkageError", "NoSuch");
    }
}
