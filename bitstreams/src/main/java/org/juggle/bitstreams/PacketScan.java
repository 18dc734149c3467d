package org.juggle.bitstreams;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One pass over a payload's packets, as the configuration engine would make it. */
final class PacketScan {
    private static final int IDCODE_WITHOUT_REVISION = 0x0FFFFFFF;

    private final int[] words;
    private final List<FrameWrite> frameWrites = new ArrayList<>();
    private int at;
    private boolean synced;
    private int register;
    private int crc;
    private int frameAddress;
    private boolean continuesBurst;
    private int idcode;
    private int crcChecks;
    private boolean framesUnchecked;
    private boolean framesEscapedCrc;
    private boolean restartsDevice;

    PacketScan(int[] words) throws BitstreamException {
        this.words = words;
        while (at < words.length) {
            int word = words[at++];
            if (synced) {
                readPacket(word);
            } else {
                synced = word == Packets.SYNC;
            }
        }
        if (synced) {
            throw new BitstreamException("the file is cut short: it ends without DESYNC");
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
            default -> throw damaged(String.format("0x%08X is no packet header", header));
        }
        if (((header >>> 27) & 3) != Packets.OPCODE_WRITE || count == 0) {
            return;
        }
        if (count > words.length - at) {
            throw new BitstreamException(
                    "the file is cut short: a packet of " + count + " words has only " + (words.length - at) + " left");
        }
        noteFrames(count);
        for (int end = at + count; at < end; at++) {
            write(words[at]);
        }
    }

    private void noteFrames(int count) {
        if (register == Packets.FDRI) {
            int before =
                    continuesBurst ? frameWrites.remove(frameWrites.size() - 1).words() : 0;
            frameWrites.add(new FrameWrite(frameAddress, before + count));
        } else if (register == Packets.MFWR) {
            frameWrites.add(new FrameWrite(frameAddress, 0));
        } else {
            return;
        }
        continuesBurst = register == Packets.FDRI;
        framesUnchecked = true;
    }

    private void write(int word) throws BitstreamException {
        if (register == Packets.CRC) {
            if (word != crc) {
                throw damaged(String.format("its CRC is 0x%08X, and the data gives 0x%08X", word, crc));
            }
            crcChecks++;
            crc = 0;
            framesUnchecked = false;
            return;
        }
        crc = ConfigCrc.feed(crc, register, word);
        switch (register) {
            case Packets.FAR -> {
                frameAddress = word;
                continuesBurst = false;
            }
            case Packets.IDCODE -> noteIdcode(word & IDCODE_WITHOUT_REVISION);
            case Packets.CBC -> throw new BitstreamException("it is encrypted, so its frames cannot be checked");
            case Packets.CMD -> command(word);
            default -> {}
        }
    }

    private void noteIdcode(int value) throws BitstreamException {
        if (idcode != 0 && idcode != value) {
            throw damaged("it names two parts");
        }
        idcode = value;
    }

    private void command(int command) {
        switch (command) {
            case Packets.CMD_RCRC -> {
                crc = 0;
                framesEscapedCrc |= framesUnchecked;
            }
            case Packets.CMD_DESYNC -> synced = false;
            case Packets.CMD_SWITCH, Packets.CMD_IPROG -> restartsDevice = true;
            default -> {}
        }
    }

    private BitstreamException damaged(String how) {
        return new BitstreamException("it is damaged near word " + at + ": " + how);
    }

    int idcode() {
        return idcode;
    }

    int crcChecks() {
        return crcChecks;
    }

    boolean isCoveredByCrc() {
        return !framesUnchecked && !framesEscapedCrc;
    }

    boolean restartsDevice() {
        return restartsDevice;
    }

    List<FrameWrite> frameWrites() {
        return Collections.unmodifiableList(frameWrites);
    }
}
