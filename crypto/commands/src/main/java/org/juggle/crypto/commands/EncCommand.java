package org.juggle.crypto.commands;

import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.Misuse;
import org.juggle.console.Terminals;
import org.juggle.console.files.Clashes;
import org.juggle.console.files.Output;
import org.juggle.controller.JuggleException;
import org.juggle.crypto.options.CipherName;
import org.juggle.crypto.options.KeyOptions;
import org.juggle.crypto.options.OpensslCommand;
import org.juggle.crypto.options.ProviderOptions;
import org.juggle.crypto.streams.Base64Output;
import org.juggle.crypto.streams.BlockStream;
import org.juggle.crypto.streams.Input;
import org.juggle.crypto.streams.ProgressBar;
import org.juggle.crypto.streams.Sink;
import org.juggle.framework.LaunchException;
import org.juggle.services.crypto.CipherService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "enc",
        sortOptions = false,
        customSynopsis = "juggle enc -CIPHER [-d] [-in FILE] [-out FILE] [OPTION...]",
        description = "Encrypts or decrypts a file, with the flags and files of openssl enc.",
        footer = {
            "",
            "CIPHER is aes-128, aes-192 or aes-256 with -ecb, -cbc or -ctr, as in -aes-256-cbc.",
            "For old data there are des, des-ede and des-ede3 with -ecb or -cbc."
        })
public final class EncCommand implements OpensslCommand {
    private @Nullable CipherName chosen;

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

    @Mixin
    KeyOptions keys = new KeyOptions();

    @Option(names = "-nopad", description = "No PKCS#5 padding: the input must be whole blocks.")
    boolean noPadding;

    @Option(
            names = {"-a", "-base64"},
            description = "The ciphertext is base64.")
    boolean base64;

    @Option(names = "-A", description = "With -a, in one line.")
    boolean oneLine;

    @Option(names = "-p", description = "Prints the salt, the key and the IV.")
    boolean printsKey;

    @Option(names = "-P", description = "Prints them, and does nothing else.")
    boolean onlyPrintsKey;

    /** The result does not depend on it. */
    @Option(names = "-bufsize", hidden = true)
    @Nullable
    String bufferSize;

    @Mixin
    ProviderOptions providers = new ProviderOptions();

    @Mixin
    RunOptions where = new RunOptions();

    @Override
    public boolean takeAlgorithm(String name) {
        if (name.startsWith("aes-") && name.endsWith("-gcm")) {
            throw new Misuse("OpenSSL's files have no place for a tag, so enc has no GCM");
        }
        CipherName named = CipherName.ALL.get(name);
        if (named != null && chosen != null && !named.name().equals(chosen.name())) {
            throw new Misuse("give only one of -" + chosen.name() + " and -" + name);
        }
        chosen = named != null ? named : chosen;
        return named != null;
    }

    @Override
    public void takeOperand(String mayBeAPassword) {
        throw new Misuse("an argument belongs to no option");
    }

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
        if (chosen == null) {
            throw new Misuse("name a cipher, such as -aes-256-cbc");
        }
        if (bufferSize != null && !bufferSize.matches("\\d+k?")) {
            throw new Misuse("-bufsize takes a number, as in 8192 or 8k");
        }
        Clashes files =
                new Clashes().reads(in == null ? Clashes.STANDARD_INPUT : in).reads(keys.passwordFile());
        where.addTo(out == null ? files.writes("standard output", Clashes.STANDARD_OUTPUT) : files.writes("-out", out))
                .refuse();
        try (Input file = Input.open(in);
                Output output = onlyPrintsKey ? null : Output.open(out, decrypt)) {
            Input input = base64 && decrypt ? file.decodingBase64() : file;
            KeyOptions.Secrets secrets = keys.secrets(chosen, decrypt, !decrypt && output != null, input);
            if (output == null) {
                System.out.print(secrets.lines());
            } else {
                transform(chosen, secrets, input, output);
            }
        }
        if (!decrypt && keys.derivesWeakly()) {
            System.err.println("juggle: warning: this password can be guessed quickly; -pbkdf2 or -iter is better");
        }
        return 0;
    }

    private void transform(CipherName cipher, KeyOptions.Secrets secrets, Input input, Output output)
            throws Failure, LaunchException, JuggleException, InterruptedException {
        Base64Output encoded = new Base64Output(output::write, oneLine);
        Sink sink = base64 && !decrypt ? encoded : output::write;
        if (where.hasBoard()) {
            where.run(cipher.service(), CipherService.class, service -> {
                service.init(cipher.mode(), decrypt, secrets.key(), secrets.iv());
                return stream(cipher, secrets, (data, length) -> service.update(data, 0, length, data, 0), input, sink);
            });
        } else {
            where.runWithoutBoard(
                    cipher.service(),
                    afterCall ->
                            stream(cipher, secrets, new JdkCipher(cipher, decrypt, secrets, afterCall), input, sink));
        }
        encoded.finish();
        output.commit();
    }

    private long stream(CipherName name, KeyOptions.Secrets secrets, Sink cipher, Input input, Sink sink)
            throws Failure, JuggleException, InterruptedException {
        sink.accept(secrets.header(), secrets.header().length);
        if (printsKey) {
            System.out.print(secrets.lines());
        }
        Arrays.fill(secrets.key(), (byte) 0);
        boolean counts = name.mode() == CipherService.Mode.CTR;
        try (ProgressBar progress = new ProgressBar(input.remaining(), out != null || !Terminals.isTerminal("out"))) {
            return new BlockStream(cipher, counts ? 1 : name.blockBytes(), decrypt, !counts && !noPadding)
                    .run(input, sink, where.chunkFor(input), progress::show);
        }
    }
}
