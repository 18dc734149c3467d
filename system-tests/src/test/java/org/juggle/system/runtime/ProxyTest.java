package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.Shapes;
import org.juggle.fixtures.impl.JavaShapes;
import org.juggle.fixtures.impl.Minter;
import org.juggle.fixtures.impl.ShapesDriver;
import org.juggle.fixtures.second.Mint;
import org.juggle.fixtures.second.MintBase;
import org.juggle.fixtures.third.Coin;
import org.juggle.services.math.AddService;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.osgi.framework.Bundle;

class ProxyTest extends OnEveryFramework {
    private Shapes shapes(Side side) throws Exception {
        rig.install(TestBundle.coModule(
                "shapes",
                Shapes.class,
                JavaShapes.class,
                ShapesDriver.class,
                "<state><replay method='scale'/></state>",
                "add_r0.bit"));
        if (side == Side.FPGA) {
            juggler.juggle("shapes");
        }
        return rig.service(Shapes.class, "shapes");
    }

    @ParameterizedTest
    @EnumSource(Side.class)
    void everyKindOfMethodBehavesAsADirectCall(Side side) throws Exception {
        Shapes shapes = shapes(side);
        Function<String, String> erased = shapes;
        assertThat(erased.andThen(shapes).apply("hi")).isEqualTo("hi!!");
        assertThat(shapes.apply(null)).isNull();
        assertThat(shapes.compareTo(5)).isNegative();
        assertThat(shapes.sum()).isZero();
        assertThat(shapes.size(new byte[3])).isEqualTo(3);
        assertThat(shapes.size(new long[2], ByteBuffer.allocate(9).position(4))).isEqualTo(7);
        assertThat(shapes.mix(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, 0.5f, -0.0))
                .isEqualTo("[true, -1, c, -2, 3, 1099511627776, 0.5, -0.0]");
        assertThat(shapes.twice(1.5)).containsExactly(1.5, 1.5);
        assertThat(shapes.half(3)).isEqualTo(1.5);
        assertThat((Object) shapes.self()).isSameAs(shapes);
        assertThat(shapes.scaledSum(10, 4))
                .as("a default method that calls a setter")
                .isEqualTo(40);
        assertThat(shapes.toString()).isEqualTo("shapes in Java");
        assertThat(rig.calls("shapes", side)).isEqualTo(12);
        assertThat(rig.status("shapes").total(side, CallStatistics::bytes)).isEqualTo(3 + 16 + 5 + 8);

        assertThat(shapes.side())
                .as("a default method that only the Java class overrides")
                .isEqualTo("java");
        for (Throwable thrown : List.of(new IOException(), new IllegalStateException(), new StackOverflowError())) {
            assertThatThrownBy(() -> shapes.fail(thrown)).isSameAs(thrown);
        }
        assertThatThrownBy(() -> shapes.size(null)).isInstanceOf(NullPointerException.class);
        assertThat(rig.status("shapes").faults()).isZero();
        assertThat(rig.status("shapes").calls())
                .extracting(CallStatistics::method)
                .contains("sum", "size(byte[])", "size(long[],ByteBuffer)");
    }

    @Test
    void theJavaPathAllocatesNothing() throws Exception {
        AddService adder = rig.service(AddService.class, "add");
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // Until calls have been timed, which loads classes.
        int sum = 0;
        for (int call = 0; call < 100_000; call++) {
            sum = adder.add(1000, 0);
        }
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int call = 0; call < 1_000_000; call++) {
            sum = adder.add(sum, 1000);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                .as("bytes, for a million calls")
                .isLessThan(10_000);
        assertThat(sum).isEqualTo(1_000_001_000);
        assertThat(rig.calls("add", Side.JAVA)).isEqualTo(1_100_000);

        juggler.juggle("add");
        adder.add(1, 2);
        assertThat(rig.calls("add", Side.FPGA)).as("the very next call").isEqualTo(1);
    }

    @Test
    void typesMayComeFromABundleThatTheCoModuleDoesNotImport() throws Exception {
        String third = Coin.class.getPackageName();
        String second = Mint.class.getPackageName();
        Bundle coins = rig.install(new TestBundle("third").classes(Coin.class).header("Export-Package", third));
        Bundle api = rig.install(new TestBundle("second")
                .classes(Mint.class, MintBase.class)
                .header("Export-Package", second)
                .header("Import-Package", third));
        rig.install(TestBundle.coModule("mint", Mint.class, Minter.class, Minter.class, "", "add_r0.bit")
                .header("Import-Package", second));

        Class<?> coinType = coins.loadClass(Coin.class.getName());
        Object coin = coinType.getConstructor(int.class).newInstance(5);
        Object mint =
                api.getBundleContext().getService(api.getBundleContext().getServiceReference(Mint.class.getName()));
        Method method = api.loadClass(Mint.class.getName()).getMethod("mint", coinType, int.class);
        assertThat((Object[]) method.invoke(mint, coin, 2)).containsExactly(coin, coin);
        juggler.juggle("mint");
        assertThat((Object[]) method.invoke(mint, coin, 1)).containsExactly(coin);
        assertThat(rig.calls("mint", Side.FPGA)).isEqualTo(1);
    }
}
