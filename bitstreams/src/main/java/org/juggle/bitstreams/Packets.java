package org.juggle.bitstreams;

/** The numbers of the 32-bit configuration protocol. */
final class Packets {
    static final int DUMMY = 0xFFFFFFFF;
    static final int SYNC = 0xAA995566;
    static final int NOOP = 0x20000000;
    static final int OPCODE_WRITE = 2;
    static final int MAX_TYPE1_WORDS = 0x7FF;
    static final int MAX_TYPE2_WORDS = 0x7FFFFFF;

    static final int CRC = 0;
    static final int FAR = 1;
    static final int FDRI = 2;
    static final int CMD = 4;
    static final int LOUT = 8;
    static final int MFWR = 10;
    static final int CBC = 11;
    static final int IDCODE = 12;
    static final int CTL1 = 24;
    /** The frame length, in the Virtex-II generation. */
    static final int FLR = 11;

    static final int CMD_NULL = 0;
    static final int CMD_WCFG = 1;
    static final int CMD_DGHIGH = 3;
    static final int CMD_START = 5;
    static final int CMD_RCRC = 7;
    static final int CMD_SWITCH = 9;
    static final int CMD_SHUTDOWN = 11;
    static final int CMD_DESYNC = 13;
    static final int CMD_IPROG = 15;

    private Packets() {}

    static int type1Write(int register, int words) {
        return 1 << 29 | OPCODE_WRITE << 27 | register << 13 | words;
    }

    static int type2Write(int words) {
        return 2 << 29 | OPCODE_WRITE << 27 | words;
    }
}
