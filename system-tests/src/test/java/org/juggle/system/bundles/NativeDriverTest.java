package org.juggle.system.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Region;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.impl.NativeAdderDriver;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.framework.FrameworkKind;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;

/** A driver with JNI code of its own, built against the distribution's header. */
class NativeDriverTest extends OnEveryFramework {
    @TempDir
    static Path folder;

    private static native int useTheRest(Region region, Checkpoint checkpoint);

    @BeforeAll
    static void compile() throws Exception {
        String jni = System.getProperty("java.home") + "/include";
        for (String language : List.of("c", "c++")) {
            ProcessBuilder gcc = new ProcessBuilder(
                    "gcc", "-x", language, "-shared", "-fPIC", "-Wall", "-Wextra", "-Wconversion", "-Werror");
            gcc.command().addAll(List.of("-fno-exceptions", "-I" + jni, "-I" + jni + "/linux"));
            gcc.command().add("-I" + System.getProperty("juggle.home") + "/include");
            gcc.command().add(System.getProperty("juggle.root") + "/system-tests/src/test/c/native_drivers.c");
            gcc.command().add("-o" + folder.resolve(language + ".so"));
            Run.of(gcc, new byte[0]).succeeded();
        }
    }

    private static TestBundle nativeAdder() throws Exception {
        return TestBundle.coModule(
                        "native",
                        BiasedAdder.class,
                        ProbedAdder.class,
                        NativeAdderDriver.class,
                        TestBundle.REPLAY_KEY,
                        "add_r0.bit")
                .file("libdrivers.so", Files.readAllBytes(folder.resolve("c.so")))
                .header("Bundle-NativeCode", "libdrivers.so;osname=Linux;processor=x86-64;processor=aarch64");
    }

    @Test
    void anUpdateLeavesTheOldLibraryWholeUntilItIsUnloaded() throws Exception {
        Bundle bundle = rig.install(nativeAdder());
        juggler.juggle("native");
        Rig.eventually(() -> {
            // Concierge gives each revision's library the same name, which is free once the last has been collected.
            bundle.update(nativeAdder().stream());
            rig.framework.refresh(List.of(bundle));
            try {
                juggler.juggle("native");
                return true;
            } catch (JuggleException e) {
                assertThat(kind).isEqualTo(FrameworkKind.CONCIERGE);
                assertThat(e).hasMessageContaining("already loaded");
                System.gc();
                return false;
            }
        });
        assertThat(rig.service(BiasedAdder.class, "native").add(40, 2)).isEqualTo(42);
        assertThat(rig.calls("native", Side.FPGA)).isEqualTo(1);
    }

    @Test
    void addsInHardwareAndFallsBackAfterAFault() throws Exception {
        rig.install(nativeAdder());
        BiasedAdder adder = rig.service(BiasedAdder.class, "native");
        juggler.juggle("native");
        assertThat(adder.add(40, 2)).isEqualTo(42);
        assertThat(rig.calls("native", Side.FPGA)).isEqualTo(1);

        juggler.injectFault("hung-core", null, 0);
        assertThat(adder.add(1, 2)).isEqualTo(3);
        assertThat(rig.status("native").lastFault().orElseThrow()).contains("stopped answering");
    }

    @Test
    void eachFunctionIsTheMethodOfItsName() {
        System.load(folder.resolve("c++.so").toString());
        List<String> calls = new ArrayList<>();
        Region region = (Region) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Region.class}, (proxy, method, arguments) -> {
                    if (arguments != null && arguments[0] instanceof ByteBuffer input) {
                        ByteBuffer output = (ByteBuffer) arguments[1];
                        calls.add(method.getName() + " " + input.remaining() + " " + output.remaining());
                        return output.hasRemaining() ? output.put(input).position() : null;
                    }
                    calls.add(method.getName() + (arguments == null ? "" : Arrays.toString(arguments)));
                    return 7;
                });
        assertThat(useTheRest(region, () -> {})).isEqualTo(733);
        assertThat(calls)
                .containsExactly(
                        "setDeadline[5000000000]",
                        "await[16, -268435456, 7]",
                        "awaitInterrupt",
                        "packetLimit",
                        "exchange 3 5",
                        "stream 2 0");
    }
}
