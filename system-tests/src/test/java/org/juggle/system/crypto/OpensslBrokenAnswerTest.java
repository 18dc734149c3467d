package org.juggle.system.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.system.support.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stand-in for Juggle answers the first parts of each long piece, and then hangs up or talks nonsense. */
class OpensslBrokenAnswerTest {
    private static final int PIECE_AT = 4096;
    private static final int PART_BYTES = 256 << 10;
    private static final int RUN = 2;
    private static final byte DONE = 1;
    private static final List<byte[]> LAST_WORDS = List.of(new byte[0], new byte[] {2}, new byte[] {77});

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private final Set<String> brokenOff = ConcurrentHashMap.newKeySet();

    private Void serve(ServerSocketChannel server) throws Exception {
        Path shared = folder.resolve("shared");
        try (FileChannel file = FileChannel.open(
                shared, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer memory = file.map(FileChannel.MapMode.READ_WRITE, 0, PIECE_AT + 4 * PART_BYTES);
            // AES is in hardware, for calls of any size.
            memory.put(0, (byte) 1);
            while (true) {
                try (SocketChannel client = server.accept()) {
                    DataInputStream requests = new DataInputStream(Channels.newInputStream(client));
                    OutputStream answers = Channels.newOutputStream(client);
                    requests.skipNBytes(16 + 32);
                    answers.write(("ok " + shared + "\n").getBytes(UTF_8));
                    answerUpToALongPiece(requests, answers, memory);
                } catch (EOFException e) {
                    return null;
                }
            }
        }
    }

    private void answerUpToALongPiece(DataInputStream requests, OutputStream answers, ByteBuffer memory)
            throws IOException, GeneralSecurityException {
        byte[] request = new byte[80];
        while (true) {
            requests.readFully(request);
            if (request[0] != RUN) {
                continue;
            }
            int bytes = ByteBuffer.wrap(request).order(ByteOrder.LITTLE_ENDIAN).getInt(8);
            int furtherParts = (bytes - 1) / PART_BYTES;
            requests.skipNBytes(furtherParts);
            String kind = transform(request, memory.slice(PIECE_AT, bytes));
            answers.write(DONE);
            if (furtherParts > 0) {
                for (int part = random.nextInt(furtherParts); part > 0; part--) {
                    answers.write(DONE);
                }
                answers.write(LAST_WORDS.get(random.nextInt(LAST_WORDS.size())));
                brokenOff.add(kind);
                return;
            }
        }
    }

    /** Returns the mode and the direction. */
    private static String transform(byte[] request, ByteBuffer piece) throws GeneralSecurityException {
        String mode = List.of("ECB", "CBC", "CTR").get(request[5]);
        boolean decrypts = request[6] != 0;
        Cipher cipher = Cipher.getInstance("AES/" + mode + "/NoPadding", "SunJCE");
        cipher.init(
                decrypts ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE,
                new SecretKeySpec(request, 32, request[7], "AES"),
                mode.equals("ECB") ? null : new IvParameterSpec(request, 64, 16));
        cipher.doFinal(piece.duplicate(), piece);
        return mode + (decrypts ? " decrypting" : " encrypting");
    }

    @Test
    void opensslGoesOnFromTheLastPartThatCameBack() throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(folder.resolve("s")));
            FutureTask<Void> standIn = new FutureTask<>(() -> serve(server));
            new Thread(standIn).start();
            try (RandomEvpCalls client = new RandomEvpCalls(folder.resolve("s"), "client")) {
                Rig.eventually(() -> {
                    for (int round = 0; round < 20; round++) {
                        client.agree();
                    }
                    if (standIn.isDone()) {
                        standIn.get();
                    }
                    return brokenOff.size() == 6;
                });
            }
        }
    }
}
