package org.juggle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.juggle.cli.files.EcbStream;
import org.juggle.cli.files.Input;
import org.juggle.cli.files.Output;
import org.juggle.cli.files.ProgressBar;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.framework.Flipper;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.EncryptionService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "enc",
        sortOptions = false,
        description = "Encrypts or decrypts a file, with the flags and files of openssl enc.")
final class EncCommand implements Callable<Integer> {
    private static final String SERVICE = "tdes";
    private static final int KEY_BYTES = 24;

    @Option(
            names = {"-des-ede3-ecb", "-des-ede3"},
            required = true,
            description = "Triple-DES in ECB mode: for old data and protocols only.")
    boolean tripleDes;

    @Option(names = "-K", required = true, paramLabel = "HEX", description = "The key, as 48 hexadecimal digits.")
    String hexKey = "";

    @Option(names = "-in", paramLabel = "FILE", description = "The input; standard input by default.")
    @Nullable
    Path in;

    @Option(
            names = "-out",
            paramLabel = "FILE",
            description = "The output, which appears only when whole; standard output by default.")
    @Nullable
    Path out;

    boolean decrypt;

    @Option(names = "-nopad", description = "No PKCS#5 padding: the input must be whole blocks.")
    boolean noPadding;

    @Option(
            names = "--on",
            paramLabel = "SIDE",
            description = "java, fpga, flip (back and forth all the while), or auto (the default).")
    RunOn on = RunOn.AUTO;

    @Option(names = "--report", paramLabel = "FILE", description = "Writes where the calls ran, as JSON.")
    @Nullable
    Path report;

    @Mixin
    BoardOptions board = new BoardOptions();

    @Option(names = "-d", description = "Decrypts.")
    void decrypt(boolean given) {
        decrypt = given;
    }

    @Option(names = "-e", description = "Encrypts, which is the default.")
    void encrypt(boolean given) {
        decrypt &= !given;
    }

    @Override
    public Integer call() throws Failure, LaunchException, JuggleException, InterruptedException {
        byte[] key = parseKey();
        Output.refuseToReplace("--report", report, in, out);
        Output.refuseToReplace("--waveform", board.waveform, in, out, report);
        Launcher launcher = board.launcher();
        if (on == RunOn.FPGA) {
            OneLineLog.silence();
        }
        try (Input input = Input.open(in);
                Output output = Output.open(out);
                Output reportFile = report == null ? null : Output.open(report);
                JuggleFramework framework = launcher.start()) {
            Juggler juggler = framework.juggler();
            EncryptionService cipher = framework.service(EncryptionService.class, SERVICE);
            cipher.loadKey(key);
            Arrays.fill(key, (byte) 0);
            long bytes = run(new EcbStream(cipher, decrypt, !noPadding), juggler, input, output);

            ServiceStatus status = juggler.status(SERVICE);
            if (on == RunOn.FPGA && status.total(Side.JAVA, CallStatistics::count) != 0) {
                throw new Failure("the hardware did not run every call: "
                        + status.lastFault().orElse("the driver declined"));
            }
            if (reportFile != null) {
                byte[] json = Report.of(bytes, status, juggler.snapshot().board())
                        .toJson()
                        .getBytes(UTF_8);
                reportFile.write(json, json.length);
                reportFile.commit();
            }
            output.commit();
        }
        return 0;
    }

    private long run(EcbStream stream, Juggler juggler, Input input, Output output)
            throws Failure, JuggleException, InterruptedException {
        if (on == RunOn.FPGA) {
            juggler.juggle(JuggleRequest.of(SERVICE).because("--on fpga"));
        }
        try (Flipper flipper = on == RunOn.FLIP ? Flipper.start(juggler, SERVICE) : null;
                ProgressBar progress = new ProgressBar(input.size(), out != null || !Terminals.isTerminal("out"))) {
            int chunk = flipper == null ? EcbStream.LARGEST_CHUNK : EcbStream.chunkForManyCalls(input.size());
            return stream.run(input, output::write, chunk, done -> {
                progress.show(done);
                if (flipper != null) {
                    flipper.afterCall();
                }
            });
        }
    }

    /** OpenSSL pads a short key with zeros and cuts a long one, which hides a typing mistake. */
    private byte[] parseKey() throws Failure {
        if (!hexKey.chars().allMatch(HexFormat::isHexDigit)) {
            throw new Failure("the key is not hexadecimal");
        }
        if (hexKey.length() != 2 * KEY_BYTES) {
            throw new Failure(
                    "the key has " + hexKey.length() + " hexadecimal digits, and Triple-DES needs " + 2 * KEY_BYTES);
        }
        return HexFormat.of().parseHex(hexKey);
    }
}
