package org.juggle.compiler;

import com.google.common.math.IntMath;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import com.google.common.primitives.UnsignedLongs;
import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash2;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.codec.digest.PureJavaCrc32;
import org.apache.commons.codec.digest.PureJavaCrc32C;
import org.apache.commons.codec.digest.XXHash32;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.engines.BlowfishEngine;
import org.bouncycastle.crypto.engines.ChaChaEngine;
import org.bouncycastle.crypto.engines.IDEAEngine;
import org.bouncycastle.crypto.engines.NoekeonEngine;
import org.bouncycastle.crypto.engines.RC6Engine;
import org.bouncycastle.crypto.engines.SM4Engine;
import org.bouncycastle.crypto.engines.Salsa20Engine;
import org.bouncycastle.crypto.engines.TEAEngine;
import org.bouncycastle.crypto.engines.XTEAEngine;
import org.bouncycastle.crypto.params.KeyParameter;

/** Services around other people's code, as their users would write them. */
public final class Wrappers {
    private Wrappers() {}

    public static final class MurmurOfLong {
        public int hash(long data, int seed) {
            return MurmurHash3.hash32(data, seed);
        }

        public int[] hashAll(long[] data, int[] seeds) {
            int[] hashes = new int[data.length];
            for (int at = 0; at < hashes.length; at++) {
                hashes[at] = MurmurHash3.hash32(data[at], seeds[at]);
            }
            return hashes;
        }
    }

    public static final class Murmur {
        public int run(byte[] data, int offset, int length) {
            return MurmurHash3.hash32x86(data, offset, length, 7);
        }
    }

    public static final class Murmur128 {
        public long[] run(byte[] data, int offset, int length) {
            return MurmurHash3.hash128x64(data, offset, length, 7);
        }
    }

    public static final class Murmur64 {
        public long run(byte[] data, int offset, int length) {
            return MurmurHash2.hash64(data, length, offset);
        }
    }

    public static final class Crc {
        private final PureJavaCrc32 crc = new PureJavaCrc32();

        public long run(byte[] data, int offset, int length) {
            crc.update(data, offset, length);
            return crc.getValue();
        }
    }

    public static final class Castagnoli {
        private final PureJavaCrc32C crc = new PureJavaCrc32C();

        public long run(byte[] data, int offset, int length) {
            crc.update(data, offset, length);
            return crc.getValue();
        }
    }

    public static final class XxHash {
        private final XXHash32 hash = new XXHash32(3);

        public long run(byte[] data, int offset, int length) {
            hash.update(data, offset, length);
            return hash.getValue();
        }
    }

    public static final class JdkHash {
        public int run(byte[] data, int offset, int length) {
            int hash = 1;
            for (byte element : Arrays.copyOfRange(data, offset, offset + length)) {
                hash = 31 * hash + Byte.hashCode(element);
            }
            return hash;
        }
    }

    /** Encrypts or decrypts whole blocks. */
    public abstract static class Blocks {
        private final BlockCipher engine;

        Blocks(BlockCipher engine) {
            this.engine = engine;
        }

        public void set(boolean encrypts, byte[] key) {
            engine.init(encrypts, new KeyParameter(key));
        }

        final void transform(byte[] from, byte[] to) {
            for (int at = 0; at < from.length; at += engine.getBlockSize()) {
                engine.processBlock(from, at, to, at);
            }
        }
    }

    public static final class Xtea extends Blocks {
        public Xtea() {
            super(new XTEAEngine());
        }

        public void run(byte[] from, byte[] to) {
            transform(from, to);
        }
    }

    public static final class Tea extends Blocks {
        public Tea() {
            super(new TEAEngine());
        }

        public void run(byte[] from, byte[] to) {
            transform(from, to);
        }
    }

    public static final class Idea extends Blocks {
        public Idea() {
            super(new IDEAEngine());
        }

        public void run(byte[] from, byte[] to) {
            transform(from, to);
        }
    }

    public static final class Blowfish extends Blocks {
        public Blowfish() {
            super(new BlowfishEngine());
        }

        public void run(byte[] from, byte[] to) {
            transform(from, to);
        }
    }

    public static final class Rc6 extends Blocks {
        public Rc6() {
            super(new RC6Engine());
        }

        public void run(byte[] from, byte[] to) {
            transform(from, to);
        }
    }

    public static final class Sm4 extends Blocks {
        public Sm4() {
            super(new SM4Engine());
        }

        public void run(byte[] from, byte[] to) {
            transform(from, to);
        }
    }

    public static final class Noekeon extends Blocks {
        public Noekeon() {
            super(new NoekeonEngine());
        }

        public void run(byte[] from, byte[] to) {
            transform(from, to);
        }
    }

    public static final class ChaCha {
        public void run(int[] states, int[] blocks) {
            int[] state = new int[16];
            int[] block = new int[16];
            for (int at = 0; at < states.length; at += 16) {
                System.arraycopy(states, at, state, 0, 16);
                ChaChaEngine.chachaCore(20, state, block);
                System.arraycopy(block, 0, blocks, at, 16);
            }
        }
    }

    public static final class OneBlock {
        public void chacha(int[] state, int[] block) {
            ChaChaEngine.chachaCore(20, state, block);
        }
    }

    public static final class AnyRounds {
        public void salsa(int rounds, int[] state, int[] block) {
            Salsa20Engine.salsaCore(rounds, state, block);
        }
    }

    public static final class Guava {
        public int gcd(int left, int right) {
            return IntMath.gcd(left, right);
        }

        public int power(int base, int exponent) {
            return IntMath.pow(base, exponent);
        }

        public long sum(long left, long right) {
            return LongMath.saturatedAdd(left, right) ^ UnsignedLongs.compare(left, right);
        }

        public int find(int[] values, int wanted) {
            return Ints.indexOf(values, wanted);
        }

        public int greatest(int[] values) {
            return Ints.max(values);
        }
    }
}
