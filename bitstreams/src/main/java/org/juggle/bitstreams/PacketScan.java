package org.juggle.bitstreams;

import org.jspecify.annotations.Nullable;

/**
 * One pass over a payload's packets, as the configuration engine would make it. It goes on past a
 * wrong CRC, ends at any other damage, and keeps the first thing that was wrong.
 */
final class PacketScan {
    static final int IDCODE_WITHOUT_REVISION = 0x0FFFFFFF;

    /** With this bit of CTL1 set, a write to FAR names the frame that went before it. */
    private static final int CTL1_FRAME_CRC = 1 << 21;

    final FrameWrites frameWrites = new FrameWrites();
    final Dialect dialect;
    final int firstSync;

    @Nullable
    String problem;

    int idcode;
    int sections;
    int crcChecks;
    int crcFailures;
    int declaredFrameWords;
    boolean encrypted;
    boolean compressed;
    boolean crcPerFrame;
    boolean restartsDevice;

    private final int[] words;
    private int at;
    private boolean synced;
    private int register;
    private int crc;
    private int frameAddress;
    private boolean namesFramesAfterwards;
    private boolean continuesBurst;
    private boolean framesUnchecked;
    private boolean framesEscapedCrc;
    private boolean shutDown;

    /** The words hold a sync word. */
    PacketScan(int[] words) {
        this.words = words;
        while (words[at] != Packets.SYNC) {
            at++;
        }
        firstSync = at;
        dialect = Dialect.of(words, at + 1);
        if (dialect == Dialect.SIXTEEN_BIT) {
            idcode = Dialect.sixteenBitIdcode(words, at + 1) & IDCODE_WITHOUT_REVISION;
            sections = 1;
            note("it is for the " + Family.SPARTAN_6.label() + " family, whose 16-bit packets Juggle cannot parse");
            return;
        }
        try {
            scan();
        } catch (BitstreamException e) {
            note(e.getMessage());
        }
    }

    private void scan() throws BitstreamException {
        while (at < words.length) {
            int word = words[at++];
            if (synced) {
                readPacket(word);
            } else if (word == Packets.SYNC) {
                synced = true;
                sections++;
            }
        }
        if (synced) {
            throw cutShort("it ends without DESYNC");
        }
        if (shutDown) {
            throw cutShort("it shuts its region down and never starts it");
        }
        if (idcode == 0) {
            throw new BitstreamException("it names no part: there is no IDCODE");
        }
    }

    private void readPacket(int header) throws BitstreamException {
        int count;
        switch (header >>> 29) {
            case 1 -> {
                register = (header >>> 13) & 0x1F;
                count = header & Packets.MAX_TYPE1_WORDS;
            }
            case 2 -> count = header & Packets.MAX_TYPE2_WORDS;
            default -> throw new BitstreamException(damaged(String.format("0x%08X is no packet header", header)));
        }
        if (((header >>> 27) & 3) != Packets.OPCODE_WRITE || count == 0) {
            return;
        }
        int crcWords = dialect == Dialect.VIRTEX_2 && register == Packets.FDRI ? 1 : 0;
        if (count + crcWords > words.length - at) {
            throw cutShort("a packet of " + count + " words has only " + (words.length - at) + " left");
        }
        noteFrames(count);
        for (int end = at + count; at < end; at++) {
            write(words[at]);
        }
        if (crcWords != 0) {
            checkCrc(words[at++]);
        }
    }

    private void noteFrames(int count) {
        if (register == Packets.FDRI && continuesBurst) {
            frameWrites.replaceLast(frameAddress, frameWrites.words(frameWrites.size() - 1) + count);
        } else if (register == Packets.FDRI) {
            frameWrites.append(frameAddress, count);
        } else if (register == Packets.MFWR) {
            frameWrites.append(frameAddress, 0);
            compressed = true;
        } else {
            return;
        }
        continuesBurst = register == Packets.FDRI;
        framesUnchecked = true;
    }

    private void write(int word) throws BitstreamException {
        if (register == Packets.CRC) {
            checkCrc(word);
            return;
        }
        crc = dialect.feed(crc, register, word);
        if (register == Packets.FAR) {
            noteAddress(word);
        } else if (register == Packets.CMD) {
            command(word);
        } else if (register == dialect.idcodeRegister) {
            noteIdcode(word & IDCODE_WITHOUT_REVISION);
        } else if (register == dialect.cipherRegister) {
            encrypted = true;
            throw new BitstreamException("it is encrypted, so its frames cannot be checked; build it without "
                    + "BITSTREAM.ENCRYPTION.ENCRYPT");
        } else if (register == Packets.CTL1) {
            namesFramesAfterwards = (word & CTL1_FRAME_CRC) != 0;
            crcPerFrame |= namesFramesAfterwards;
        } else if (register == Packets.FLR && dialect == Dialect.VIRTEX_2) {
            declaredFrameWords = (word & 0xFFFF) + 1;
        }
    }

    private void checkCrc(int stated) {
        if (stated != crc && crcFailures++ == 0) {
            note(damaged(String.format("its CRC is 0x%08X, and the data gives 0x%08X", stated, crc)));
        }
        crcChecks++;
        crc = 0;
        framesUnchecked = false;
    }

    private void noteAddress(int address) {
        if (namesFramesAfterwards && continuesBurst) {
            frameWrites.replaceLast(address, frameWrites.words(frameWrites.size() - 1));
        }
        frameAddress = address;
        continuesBurst = false;
    }

    private void noteIdcode(int value) throws BitstreamException {
        if (idcode != 0 && idcode != value) {
            throw new BitstreamException(damaged("it names two parts"));
        }
        idcode = value;
    }

    private void command(int command) {
        switch (command) {
            case Packets.CMD_RCRC -> {
                crc = 0;
                framesEscapedCrc |= framesUnchecked;
            }
            case Packets.CMD_SHUTDOWN -> shutDown = true;
            case Packets.CMD_START -> shutDown = false;
            case Packets.CMD_DESYNC -> synced = false;
            case Packets.CMD_SWITCH, Packets.CMD_IPROG -> restartsDevice = true;
            default -> {}
        }
    }

    private void note(@Nullable String found) {
        problem = problem != null ? problem : found;
    }

    private String damaged(String how) {
        return "it is damaged near word " + at + ": " + how + Remedies.COPY_AGAIN;
    }

    private static BitstreamException cutShort(String how) {
        return new BitstreamException("the file is cut short: " + how + Remedies.COPY_AGAIN);
    }

    boolean isCoveredByCrc() {
        return !framesUnchecked && !framesEscapedCrc;
    }
}
