package org.juggle.extender.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.juggle.extender.fake.Adders;
import org.juggle.extender.fake.Adders.Adder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a proxy asks its router, and in which order. */
class ProxyGeneratorTest extends Router {
    private final List<String> asked = new ArrayList<>();
    private final Adder java = new Adders.InJava();
    private Adder proxy;
    private boolean isQuick;
    private boolean wantsHardware;
    private Object fromHardware = IN_JAVA;

    @BeforeEach
    void makeProxy() throws Exception {
        proxy = (Adder) Adders.type().glue().newProxy(this, java);
    }

    @Test
    void aQuickCallAsksNothingMore() {
        isQuick = true;
        assertThat(proxy.add(new int[] {1, 2})).isEqualTo(3);
        assertThat(asked).containsExactly("quickly, 8 bytes");
    }

    @Test
    void theCallerGetsHardwaresResultAndJavaDoesNotRun() {
        wantsHardware = true;
        fromHardware = 42L;
        assertThat(proxy.add(new int[] {1})).isEqualTo(42);
        assertThat(asked).containsExactly("quickly, 4 bytes", "wants", "hardware");
    }

    @Test
    void aCallThatHardwareLeavesIsCountedAndTimedInJava() {
        wantsHardware = true;
        assertThat(proxy.add(new int[] {1})).isOne();
        assertThat(asked).containsExactly("quickly, 4 bytes", "wants", "hardware", "enter", "leave");
    }

    @Test
    void javasExceptionReachesTheCallerAsItIs() {
        assertThatThrownBy(() -> proxy.add(null)).isInstanceOf(NullPointerException.class);
        assertThat(asked).startsWith("quickly, 0 bytes", "wants", "enter");
    }

    @Test
    void aSetterIsLeftToTheRouter() {
        proxy.setBias(7);
        assertThat(asked).containsExactly("setter 7");
        assertThat(java.add(new int[0])).isZero();
    }

    @Override
    public boolean enterJavaQuickly(int method, long size) {
        asked.add("quickly, " + size + " bytes");
        return isQuick;
    }

    @Override
    public boolean wantsHardware(int method, long size) {
        asked.add("wants");
        return wantsHardware;
    }

    @Override
    public Object callHardware(int method, long size, Object[] arguments) {
        asked.add("hardware");
        return fromHardware;
    }

    @Override
    public Object callSetter(int method, Object[] arguments) {
        asked.add("setter " + arguments[0]);
        return null;
    }

    @Override
    public void bringStateToJava() {
        asked.add("state");
    }

    @Override
    public long enterJava(int method, long size) {
        asked.add("enter");
        return 1;
    }

    @Override
    public void leaveTimedJava(int method, long size, long start) {
        asked.add("leave");
    }

    @Override
    public Object currentJavaObject() {
        return java;
    }
}
