package org.juggle.kit.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import org.juggle.comodule.Agreeing;
import org.juggle.comodule.Tolerance;
import org.junit.jupiter.api.Test;

class AgreementRuleTest {
    /** Any divisor of the argument is right. */
    public static final class Divisors implements Agreeing {
        @Override
        public boolean agree(String method, List<?> arguments, Object inJava, Object inHardware) {
            return (int) arguments.get(0) % (int) inHardware == 0;
        }
    }

    private static List<String> differences(AgreementRule rule, Object java, Object hardware) throws Exception {
        Call call = new Call(
                0, IntUnaryOperator.class.getMethod("applyAsInt", int.class), List.of(12), Call.Disturbance.NONE);
        return rule.differences(
                        call, new Call.Outcome(java, null, List.of(12)), new Call.Outcome(hardware, null, List.of(12)))
                .lines();
    }

    @Test
    void theJavaClassJudgesAnswersThatDiffer() throws Exception {
        AgreementRule rule = new AgreementRule(Tolerance.NONE, Optional.of(Divisors.class));

        assertThat(differences(rule, 2, 3)).isEmpty();
        assertThat(differences(rule, 2, 5))
                .containsExactly("result is 2 in Java, and 5 in hardware", "Divisors.agree returns false.");
        assertThat(differences(rule, 2, 0).get(1)).contains("throws java.lang.ArithmeticException");
    }

    @Test
    void aWholeToleranceIsForIntegersAndNotForLengths() throws Exception {
        AgreementRule rule = new AgreementRule(new Tolerance(2), Optional.empty());

        assertThat(differences(rule, new short[] {-1, 7}, new short[] {1, 5})).isEmpty();
        assertThat(differences(rule, new short[] {7}, new short[] {10})).hasSize(1);
        assertThat(differences(rule, new short[1], new short[2])).hasSize(1);
        assertThat(differences(rule, Long.MAX_VALUE, Long.MIN_VALUE)).hasSize(1);
        assertThat(differences(rule, 1f, 2f)).isNotEmpty();
    }

    @Test
    void aCallThatTakesLongIsReportedWhileItRuns() throws Exception {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        try (Progress progress = new Progress("it", Duration.ofMillis(5), lines::add)) {
            progress.begin("scenario 2");
            progress.countCall();
            lines.clear();
            lines.poll(10, TimeUnit.SECONDS);

            assertThat(lines.poll(10, TimeUnit.SECONDS)).matches("it: scenario 2, call 1 \\(\\d+ s\\)");
        }
    }
}
