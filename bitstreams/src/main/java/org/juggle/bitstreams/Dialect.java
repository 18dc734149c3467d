package org.juggle.bitstreams;

/** The packet protocols. A bitstream shows its own by where it writes its IDCODE. */
enum Dialect {
    /** Virtex-4 and all since. */
    MODERN(Packets.IDCODE, Packets.CBC),
    /** Other register numbers, a 16-bit CRC, and a CRC word after each write to FDRI. */
    VIRTEX_2(14, 13),
    SIXTEEN_BIT(-1, -1);

    /** How far after the sync word the IDCODE is looked for. */
    private static final int PREAMBLE_WORDS = 64;

    private static final int SIXTEEN_BIT_IDCODE_HEADER = 0x31C2;

    final int idcodeRegister;
    final int cipherRegister;

    Dialect(int idcodeRegister, int cipherRegister) {
        this.idcodeRegister = idcodeRegister;
        this.cipherRegister = cipherRegister;
    }

    static Dialect of(int[] words, int afterSync) {
        for (int at = afterSync; at < Math.min(afterSync + PREAMBLE_WORDS, words.length - 1); at++) {
            if (words[at] == Packets.type1Write(MODERN.idcodeRegister, 1)) {
                return MODERN;
            }
            if (words[at] == Packets.type1Write(VIRTEX_2.idcodeRegister, 1) && Family.isXilinx(words[at + 1])) {
                return VIRTEX_2;
            }
        }
        return sixteenBitIdcode(words, afterSync) != 0 ? SIXTEEN_BIT : MODERN;
    }

    /** 0 if there is none. */
    static int sixteenBitIdcode(int[] words, int afterSync) {
        for (int at = afterSync; at < Math.min(afterSync + PREAMBLE_WORDS, words.length - 1); at++) {
            int straddling = words[at] << 16 | words[at + 1] >>> 16;
            if (words[at] >>> 16 == SIXTEEN_BIT_IDCODE_HEADER && Family.isXilinx(straddling)) {
                return straddling;
            }
            if ((words[at] & 0xFFFF) == SIXTEEN_BIT_IDCODE_HEADER && Family.isXilinx(words[at + 1])) {
                return words[at + 1];
            }
        }
        return 0;
    }

    int feed(int crc, int register, int word) {
        if (this == MODERN) {
            return ConfigCrc.feed(crc, register, word);
        }
        return register == Packets.LOUT ? crc : ConfigCrc.feed16(crc, register, word);
    }
}
