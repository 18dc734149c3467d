package org.juggle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.refusal.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What does not compile is refused at once, with its line, the calls that lead there, and a remedy. */
class RefusalsTest {
    @TempDir
    Path folder;

    private List<String> refusalOf(String members) throws Exception {
        Path source = Files.writeString(folder.resolve("Tested.java"), "public class Tested {\n" + members + "\n}");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader = Classes.loaderOf(List.of(folder))) {
            Differential.compile(loader.loadClass("Tested"), Target.USUAL);
            return List.of("compiled");
        } catch (Refusal refusal) {
            return refusal.lines(file -> "src/" + file);
        }
    }

    @Test
    void aRefusalNamesEachCallOnTheWay() throws Exception {
        assertThat(refusalOf("""
                        public int run(int x) { return outer(x); }
                        int outer(int x) { return inner(x) + 1; }
                        static int inner(int x) { return (int) (x * 0.5); }"""))
                .containsExactly(
                        "src/Tested.java:4: a core has no floating point. Compute in int or long, as fixed point.",
                        "  in Tested.inner, src/Tested.java:4",
                        "  called by Tested.outer, src/Tested.java:3",
                        "  called by Tested.run, src/Tested.java:2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            no floating point      @ public float run(float x) { return x; }
            no floating point      @ double d; public int run(int x) { return x + (int) d; }
            returns a java.lang.String @ public int run(String text) { return text.length(); }
            returns a int[][]      @ public int run(int[][] rows) { return rows[0][0]; }
            calls itself           @ public int run(int n) { return n < 2 ? n : run(n - 1) + run(n - 2); }
            calls itself           @ public int run(int n) { return odd(n); } int odd(int n) { return n == 0 ? 0 : \
                run(n - 1); }
            depends on the data    @ public int run(int n) { return new int[n & 1023].length; }
            depends on the data    @ public void run(int[] a) { for (int i = 0; i < a.length; i++) a[i] = (new \
                int[a[i]])[0]; }
            native or abstract     @ public long run(int x) { return x + System.nanoTime(); }
            lambda or join strings @ public int run(int x) { return ("n" + x).length(); }
            lambda or join strings @ public int run(int[] a) { return ((java.util.function.IntSupplier) () -> \
                a[0]).getAsInt(); }
            share the static field @ static int calls; public int run(int x) { return x + calls++; }
            share this static array @ static final int[] S = {1}; public int run(int x) { return S[0] += x; }
            the JDK's own          @ final java.util.Random random = new java.util.Random(); public int run(int x) { \
                return random.nextInt(); }
            null in a new service  @ Comparable<Object> held; public int run(int x) { return held.compareTo(null); }
            another object into    @ int[] last = {}; public int run(int[] a) { last = a; return 0; }
            array that it keeps    @ final int[] own = {1}; public int[] run(int x) { own[0] = x; return own; }
            does not move by a fixed step @ public int run(int[] a, int[] b) { int n = 0; for (int x : a) if (x > 0) \
                b[n++] = x; return n; }
            not known before it begins @ public void run(int[] a) { int i = 0; while (a[i] != 0) a[i++]++; }
            always throws          @ public int run(int x) { throw new UnsupportedOperationException(); }
            never ends             @ public int run(int x) { while (true) x++; }
            if it ever does        @ public int run(int x) { for (int i = 0; i != 1; i += 2) x = x * 3 + i; return x; }
            one item would take    @ public long run(long x) { for (int i = 0; i < 1000000000; i++) x = x * 3 + i; \
                return x; }
            one item would take    @ public int run(int x) { for (int i = 0; i < 999; i++) for (int j = 0; j < 999; \
                j++) for (int k = 0; k < 999; k++) x = x * 5 ^ k; return x; }
            does not end within    @ public int run(int x) { return a(a(a(a(x)))); } int a(int x) { return \
                b(b(b(b(b(b(b(b(x)))))))); } int b(int x) { return c(c(c(c(c(c(c(c(x)))))))); } int c(int x) { \
                return d(d(d(d(d(d(d(d(x)))))))); } int d(int x) { return e(e(e(e(e(e(e(e(x)))))))); } int e(int x) \
                { return f(f(f(f(f(f(f(f(x)))))))); } int f(int x) { return x * 3 ^ x >> 2; }
            fit no region          @ public long run(long x, long y) { return a(a(a(a(x, y), y), y), y); } long \
                a(long x, long y) { return x * y * (x + y) * (x ^ y) * (x - y); }
            """)
    void aMethodIsRefused(String cause, String members) throws Exception {
        assertThat(refusalOf(members).get(0)).contains(cause).matches("src/[\\w/]+\\.java(:\\d+)?: .+\\. [A-Z].+\\.");
    }
}
