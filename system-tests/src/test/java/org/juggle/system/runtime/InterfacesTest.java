package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.sql.Date;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.Oddities;
import org.juggle.fixtures.api.PlainOddities;
import org.juggle.fixtures.impl.OdditiesDriver;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A proxy behaves as a direct call, whatever the language lets its interface be. */
class InterfacesTest extends OnFelix {
    private static final String SETTERS = "<state><replay method='loadKey'/><replay method='setMood'/></state>";

    private TestBundle bundle(Class<?> java) {
        return TestBundle.coModule("odd", Oddities.class, java, OdditiesDriver.class, SETTERS, "add_r0.bit");
    }

    private Oddities install(TestBundle bundle, Side side) throws Exception {
        rig.install(bundle);
        assertThat(juggler.snapshot().problems()).isEmpty();
        if (side == Side.FPGA) {
            juggler.juggle("odd");
        }
        return rig.service(Oddities.class, "odd");
    }

    @ParameterizedTest
    @CsvSource({"JAVA, true", "FPGA, true", "FPGA, false"})
    void whatEveryObjectHasFollowsItsIdentityUnlessItIsOverridden(Side side, boolean hasJava) throws Exception {
        Oddities odd = install(bundle(hasJava ? PlainOddities.class : null), side);
        Oddities other = rig.session(Oddities.class, "odd").service();
        int hash = odd.hashCode();
        other.compare("", "");

        assertThat(odd.equals(odd)).isTrue();
        assertThat(odd.equals(other) || odd.equals(null)).isFalse();
        assertThat(odd.hashCode()).isEqualTo(hash);
        assertThat(odd.toString()).isEqualTo(odd.toString());
        assertThat(odd.isMe(odd)).isTrue();
        assertThat(odd.isMe(other)).isFalse();
    }

    @ParameterizedTest
    @EnumSource(Side.class)
    void whereItIsOverriddenTheJavaObjectAnswers(Side side) throws Exception {
        Oddities odd = install(bundle(PlainOddities.ByKey.class), side);
        Oddities other = rig.session(Oddities.class, "odd").service();
        odd.loadKey(new byte[] {7});
        assertThat(odd.equals(other)).isFalse();
        other.loadKey(new byte[] {7});

        assertThat(odd.equals(other) && odd.equals(odd)).isTrue();
        assertThat(odd.hashCode()).isEqualTo(7);
        assertThat(odd.toString()).isEqualTo("key 7");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(odd);
        }
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .hasToString("key 7");
    }

    @ParameterizedTest
    @EnumSource(Side.class)
    void typesMayBeGenericOrNotPublicOrAlikeInName(Side side) throws Exception {
        Oddities odd = install(bundle(PlainOddities.class), side);
        odd.loadKey(new byte[] {3});

        assertThat(Stream.of("a", "ccc", "bb").sorted(odd.reversed()).findFirst())
                .contains("ccc");
        assertThat(odd.size(new byte[100])).isEqualTo(103);
        assertThat(Oddities.useHiddenTypes(odd)).isEqualTo("[Hidden[value=5], Hidden[value=5]]");
        assertThat(odd.asSupplier().getAsInt()).isEqualTo(3);
        assertThat(odd.time(new java.util.Date()) + odd.time(new Date(0))).isEqualTo(3);
        assertThat(odd.clone()).isEqualTo("a clone");

        assertThat(rig.status("odd").calls())
                .allMatch(row -> row.side() == side)
                .extracting(CallStatistics::method)
                .containsExactlyInAnyOrder(
                        "compare",
                        "size",
                        "wrap",
                        "asSupplier",
                        "time(java.util.Date)",
                        "time(java.sql.Date)",
                        "clone");
        assertThat(rig.status("odd").total(side, CallStatistics::bytes)).isEqualTo(100);
    }

    @ParameterizedTest
    @EnumSource(Side.class)
    void severalInterfacesShareOneSession(Side side) throws Exception {
        Oddities odd = install(
                bundle(PlainOddities.class)
                        .editDescriptor(
                                "<state>",
                                "<service><provide interface='java.util.function.IntBinaryOperator'/>"
                                        + "</service><state>"),
                side);
        odd.loadKey(new byte[] {10});

        assertThat(rig.service(IntBinaryOperator.class, "odd").applyAsInt(1, 2)).isEqualTo(13);
        assertThat(rig.session(IntBinaryOperator.class, "odd").service().applyAsInt(1, 2))
                .isEqualTo(3);
        assertThat(rig.calls("odd", side)).isEqualTo(2);
    }

    @Test
    void anInterfaceMayHaveNoMethods() throws Exception {
        rig.install(TestBundle.coModule(
                "marker", Serializable.class, PlainOddities.class, PlainOddities.class, "", "add_r0.bit"));
        juggler.juggle("marker");
        assertThat(rig.service(Serializable.class, "marker").toString()).contains("PlainOddities");
    }
}
