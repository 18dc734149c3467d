package org.juggle.flow.residue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ResidueTest {
    private static final List<String> WORDS = List.of(("1 sort bitvec 1 \n 2 input 1 resetn \n 3 state 1 kept \n "
                    + "4 sort array 1 1 \n 5 state 4 table \n 6 read 1 5 3 \n 7 ite 1 2 6 3 \n 8 next 1 3 7 \n "
                    + "9 slice 1 7 0 0 \n 10 output 9 out")
            .split(" "));

    @Provide
    Arbitrary<String> operators() {
        return Arbitraries.of(("and or xor nand nor xnor eq neq concat sll srl sra add sub mul udiv srem ult sgte "
                        + "not redor redand redxor uext sext neg")
                .split(" "));
    }

    @Property(tries = 5000)
    void aBitIsKnownOnlyIfTheUnknownOnesCannotChangeIt(
            @ForAll("operators") String operator,
            @ForAll @IntRange(max = 255) int values,
            @ForAll @IntRange(max = 255) int hidden) {
        Bits exact = apply(operator, values, 0);
        Bits vague = apply(operator, values, hidden);

        assertThat(exact.unknown().andNot(vague.unknown())).isZero();
        assertThat(exact.ones().andNot(vague.unknown())).isEqualTo(vague.ones());
    }

    private static Bits apply(String operator, int values, int hidden) {
        Bits both = new Bits(8, BigInteger.valueOf(values & ~hidden), BigInteger.valueOf(hidden));
        return operator.matches("not|red.*|.ext|neg")
                ? Operators.apply(operator, operator.endsWith("ext") ? 6 : 4, both.slice(0, 4, false))
                : Operators.apply(operator, 4, both.slice(0, 4, false), both.slice(4, 4, false));
    }

    @Provide
    Arbitrary<String> words() {
        return Arbitraries.oneOf(Arbitraries.of(WORDS), Arbitraries.strings().ofMaxLength(3));
    }

    @Property
    void aDamagedNetlistIsReadOrRefused(@ForAll @IntRange(max = 1000) int at, @ForAll("words") String word) {
        List<String> damaged = new ArrayList<>(WORDS);
        damaged.set(at % damaged.size(), word);

        Throwable thrown =
                catchThrowable(() -> Residue.after(3, String.join(" ", damaged).lines()));

        assertThat(thrown == null || thrown instanceof IllegalArgumentException)
                .as("%s", thrown)
                .isTrue();
    }
}
