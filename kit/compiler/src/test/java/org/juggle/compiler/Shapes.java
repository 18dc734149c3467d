package org.juggle.compiler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One service for each way in which loops go over arrays. Each has {@code run(int[], int[], int)}. */
public final class Shapes {
    private Shapes() {}

    public static final class RunningSum {
        public void run(int[] from, int[] to, int number) {
            for (int at = 1; at < from.length; at++) {
                to[at] = to[at - 1] + from[at];
            }
        }
    }

    public static final class DotProduct {
        public long run(int[] left, int[] right, int number) {
            long sum = number;
            for (int at = 0; at < left.length; at++) {
                sum += (long) (short) left[at] * (short) right[at];
            }
            return sum;
        }
    }

    public static final class Reversal {
        public void run(int[] values, int[] unused, int number) {
            for (int low = 0, high = values.length - 1; low < high; low++, high--) {
                int swapped = values[low];
                values[low] = values[high] ^ number;
                values[high] = swapped;
            }
        }
    }

    public static final class EdgesAsZeros {
        public int[] run(int[] values, int[] unused, int number) {
            int[] smooth = new int[values.length];
            for (int at = 0; at < values.length; at++) {
                for (int near = at - 2; near <= at + 2; near++) {
                    smooth[at] += near >= 0 && near < values.length ? values[near] / 5 : 0;
                }
            }
            return smooth;
        }
    }

    public static final class ImageRows {
        public void run(int[] image, int[] edges, int width) {
            for (int row = 1; row < image.length / width; row++) {
                for (int at = row * width + 1; at < (row + 1) * width; at++) {
                    edges[at] = Math.abs(image[at] - image[at - width]) + Math.abs(image[at] - image[at - 1]);
                }
            }
        }
    }

    public static final class Histogram {
        public void run(int[] values, int[] counts, int number) {
            for (int value : values) {
                counts[value & 7]++;
            }
        }
    }

    public static final class Palette {
        public void run(int[] pixels, int[] palette, int number) {
            for (int at = 0; at < pixels.length; at++) {
                pixels[at] = palette[pixels[at] & 15];
            }
        }
    }

    public static final class Divisors {
        public void run(int[] left, int[] right, int number) {
            for (int at = 0; at < left.length; at++) {
                int one = left[at] & 0xFFFF;
                for (int other = right[at] & 0xFFFF; other != 0; ) {
                    int rest = one % other;
                    one = other;
                    other = rest;
                }
                left[at] = one;
            }
        }
    }

    public static final class EditDistance {
        private final int[] pattern = {1, 0, 3, 2, 2, 1};

        public int run(int[] text, int[] unused, int number) {
            int[] above = {0, 1, 2, 3, 4, 5, 6};
            int[] row = new int[above.length];
            for (int at = 0; at < text.length; at++) {
                row[0] = at + 1;
                for (int letter = 1; letter < row.length; letter++) {
                    int change = above[letter - 1] + ((text[at] & 3) == pattern[letter - 1] ? 0 : 1);
                    row[letter] = Math.min(change, Math.min(above[letter], row[letter - 1]) + 1);
                }
                int[] swapped = above;
                above = row;
                row = swapped;
            }
            return above[pattern.length];
        }
    }

    /** Its rows trade places through the slot in which the first loop has left an array. */
    public static final class ReusedSlot {
        public int run(int[] values, int[] unused, int number) {
            int[] above = {1, 2};
            int[] row = {3, 4};
            for (int at = 0; at < 2; at++) {
                int[] pair = {at, number};
                above[at] += pair[0] ^ pair[1];
            }
            for (int at = 0; at < values.length; at++) {
                row[0] += above[1] ^ values[at];
                int[] swapped = above;
                above = row;
                row = swapped;
            }
            return above[0] - row[0];
        }
    }

    public static final class TwoPasses {
        public void run(int[] values, int[] shares, int number) {
            int greatest = 1;
            for (int value : values) {
                greatest = Math.max(greatest, value & 0xFFF);
            }
            for (int at = 0; at < values.length; at++) {
                shares[at] = (values[at] & 0xFFF) * 255 / greatest;
            }
        }
    }

    public static final class Generator {
        private long seed = 88172645463325252L;

        public void run(int[] values, int[] unused, int number) {
            for (int at = 0; at < values.length; at++) {
                seed ^= seed << 13;
                seed ^= seed >>> 7;
                values[at] = (int) seed;
            }
        }
    }

    public static final class Flags {
        public boolean[] run(int[] values, int[] bounds, int number) {
            boolean[] isBelow = new boolean[values.length];
            for (int at = 0; at < values.length; at++) {
                isBelow[at] = values[at] < bounds[at];
            }
            return isBelow;
        }
    }

    public static final class Mutable {
        static final int[] TABLE = {3, 1, 4, 1};

        private final int[] own = new int[4];
        private int[] kept = own;

        public void set(int[] given) {
            kept = given == null ? own : given;
        }

        public int run(int index) {
            return TABLE[index & 3] + kept[index & 3];
        }
    }

    public static final class Views {
        private static final VarHandle LITTLE =
                MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
        private static final VarHandle BIG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
        private static final VarHandle SIGNED =
                MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
        private static final VarHandle UNSIGNED =
                MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

        public void run(byte[] from, byte[] to) {
            for (int at = 0; at < Array.getLength(from); at += 8) {
                long word = (int) LITTLE.get(from, at);
                BIG.set(to, at, (word << 9) + (short) SIGNED.get(from, at + 4) - (char) UNSIGNED.get(from, at + 6));
            }
        }
    }

    public static final class Letters {
        private static int rounded(int value, RoundingMode mode) {
            return switch (mode) {
                case CEILING -> (value + 1) / 2;
                case FLOOR -> value / 2;
                default -> 0;
            };
        }

        public int run(char letter, int radix) {
            return Character.digit(letter, radix) << 24
                    ^ Character.toUpperCase(letter) << 16
                    ^ rounded(Character.toLowerCase(letter), RoundingMode.CEILING) << 8
                    ^ (Character.isLetterOrDigit(letter) ? 1 : 0)
                    ^ (Character.isLetter(letter) ? 2 : 0)
                    ^ (Character.isWhitespace(letter) ? 4 : 0);
        }
    }

    public static final class Comparing {
        private static final byte[] EMPTY = {};

        public byte[] run(byte[] left, byte[] right) {
            return left != null && left.length == 0 ? EMPTY : new byte[Arrays.equals(left, right) ? 1 : 2];
        }
    }

    public static final class Rows {
        private int[][] keys;

        public void set(int[][] given) {
            keys = given;
        }

        public void run(int[] values) {
            for (int at = 0; at < values.length; at++) {
                values[at] += keys[values[at] & 3][1];
            }
        }
    }

    public static final class Collatz {
        public int run(long start) {
            int steps = 0;
            for (long at = start; at != 1 && steps < 300_000; at = at % 2 == 0 ? at / 2 : 3 * at + 1) {
                steps++;
            }
            return steps;
        }
    }
}
