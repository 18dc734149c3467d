package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import ij.plugin.filter.RankFilters;
import ij.process.ByteProcessor;
import java.util.List;
import java.util.Random;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.examples.median.Median;
import org.juggle.examples.median.MedianInJava;
import org.juggle.system.support.Rig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MedianExampleTest {
    private static final int[][] SIZES = {{1, 1}, {2, 9}, {16, 1}, {17, 2}, {24, 5}, {131, 40}, {640, 30}, {4096, 6}};

    private final Random random = new Random(2);
    private Rig rig;
    private Juggler juggler;
    private Median median;

    @BeforeEach
    void start() throws Exception {
        rig = new Rig(launcher -> launcher.sharePackage(Median.class.getPackageName() + ";version=1.0"));
        rig.framework.startExamples(List.of("median"));
        juggler = rig.juggler();
        juggler.juggle("median");
        median = rig.session(Median.class, "median").service();
    }

    @AfterEach
    void stop() throws Exception {
        rig.close();
    }

    private byte[] image(int width, int height) {
        byte[] pixels = new byte[width * height];
        random.nextBytes(pixels);
        // Few levels give many equal pixels.
        int mask = random.nextBoolean() ? 0xFF : 0x83;
        for (int at = 0; at < pixels.length; at++) {
            pixels[at] = (byte) (pixels[at] & mask);
        }
        return pixels;
    }

    private static byte[] byImageJ(byte[] pixels, int width) {
        ByteProcessor image = new ByteProcessor(width, pixels.length / width, pixels.clone());
        new RankFilters().rank(image, 2, RankFilters.MEDIAN);
        return (byte[]) image.getPixels();
    }

    @Test
    void bothSidesEqualImageJ() throws Exception {
        for (int[] size : SIZES) {
            for (int percent : new int[] {0, 40}) {
                juggler.setBackPressure(percent);
                byte[] pixels = image(size[0], size[1]);

                assertThat(median.filter(pixels, size[0]))
                        .isEqualTo(byImageJ(pixels, size[0]))
                        .isEqualTo(new MedianInJava().filter(pixels, size[0]));
            }
        }
        assertThat(juggler.status("median").total(Side.FPGA, CallStatistics::count))
                .isEqualTo(2L * SIZES.length);
    }

    @Test
    void afterAFaultOrBeyondTheDmaMemoryTheCallFinishesInJava() throws Exception {
        byte[] large = image(4096, 1025);
        assertThat(median.filter(large, 4096)).isEqualTo(new MedianInJava().filter(large, 4096));
        assertThat(juggler.status("median").lastDeclined().orElseThrow()).contains("DMA memory");

        byte[] pixels = image(64, 64);
        juggler.injectFault("dma-error", null, 400);
        assertThat(median.filter(pixels, 64)).isEqualTo(byImageJ(pixels, 64));
        assertThat(juggler.status("median").fallbacks()).isOne();
    }
}
