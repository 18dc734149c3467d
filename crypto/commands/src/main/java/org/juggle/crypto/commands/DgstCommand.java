package org.juggle.crypto.commands;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.Misuse;
import org.juggle.console.RawText;
import org.juggle.console.files.Clashes;
import org.juggle.console.files.Output;
import org.juggle.controller.JuggleException;
import org.juggle.crypto.options.HashName;
import org.juggle.crypto.options.MacOptions;
import org.juggle.crypto.options.OpensslCommand;
import org.juggle.crypto.options.ProviderOptions;
import org.juggle.crypto.streams.Input;
import org.juggle.crypto.streams.ProgressBar;
import org.juggle.framework.LaunchException;
import org.juggle.services.crypto.DigestService;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dgst",
        sortOptions = false,
        customSynopsis = "juggle dgst [-HASH] [OPTION...] [FILE...]",
        description = "Hashes files, with the flags and output of openssl dgst.",
        footer = "%nHASH is sha1, sha224, sha256 (the default), sha384, sha512, sha512-224 or sha512-256.")
public final class DgstCommand implements OpensslCommand {
    private static final int INNER_PAD = 0x36;
    private static final int OUTER_PAD = 0x5C;
    private static final String STANDARD_INPUT = "-";

    private @Nullable HashName chosen;
    private boolean allRead = true;

    @Parameters(paramLabel = "FILE", description = "What to hash; standard input by default.")
    List<String> files = new ArrayList<>();

    @Mixin
    MacOptions mac = new MacOptions();

    @Mixin
    ProviderOptions providers = new ProviderOptions();

    @Option(names = "-r", description = "Prints as sha256sum does.")
    boolean coreutils;

    @Option(names = "-c", description = "Puts colons between the bytes.")
    boolean colons;

    @Option(names = "-binary", description = "Writes the bytes alone.")
    boolean binary;

    @Option(names = "-out", paramLabel = "FILE", description = "The output; standard output by default.")
    @Nullable
    Path out;

    @Mixin
    RunOptions where = new RunOptions();

    @Override
    public boolean takeAlgorithm(String name) {
        HashName named = HashName.ALL.get(name);
        if (named != null && chosen != null && !named.label().equals(chosen.label())) {
            throw new Misuse("give only one of " + chosen.standardName() + " and " + named.standardName());
        }
        chosen = named != null ? named : chosen;
        return named != null;
    }

    @Override
    public void takeOperand(String file) {
        files.add(file);
    }

    @Option(names = "-hex", description = "Prints hexadecimal, which is the default.")
    void hex(boolean given) {
        binary &= !given;
    }

    @Override
    public Integer call() throws Failure, LaunchException, JuggleException, InterruptedException {
        HashName hash = chosen != null ? chosen : HashName.DEFAULT;
        Clashes clashes = new Clashes();
        operands().forEach(file -> clashes.reads(RawText.pathOfArgument(file)));
        where.addTo(clashes.writes("-out", out)).refuse();
        byte[] key = mac.key();
        try (Output output = Output.open(out)) {
            if (where.hasBoard()) {
                where.run(hash.service(), DigestService.class, service -> {
                    if (where.flips()) {
                        service.keepMovable();
                    }
                    return hashAll(Hasher.of(service, hash), hash, key, output);
                });
            } else {
                where.runWithoutBoard(
                        hash.service(), afterCall -> hashAll(Hasher.ofJdk(hash, afterCall), hash, key, output));
            }
            output.commit();
        }
        return allRead ? 0 : 1;
    }

    private List<String> operands() {
        return files.isEmpty() ? List.of(STANDARD_INPUT) : files;
    }

    private long hashAll(Hasher hasher, HashName hash, byte @Nullable [] key, Output output) throws Failure {
        byte[] keyBlock = key == null
                ? null
                : Arrays.copyOf(key.length > hash.blockBytes() ? hasher.digestOf(key) : key, hash.blockBytes());
        long bytes = 0;
        for (String file : operands()) {
            bytes += hashFile(hasher, hash, keyBlock, file, output);
        }
        return bytes;
    }

    /** A file that cannot be read is reported, and the others are still hashed. */
    private long hashFile(Hasher hasher, HashName hash, byte @Nullable [] key, String file, Output output)
            throws Failure {
        addKey(hasher, key, INNER_PAD);
        long bytes = 0;
        try (Input input = Input.open(RawText.pathOfArgument(file));
                ProgressBar progress = new ProgressBar(input.remaining(), true)) {
            byte[] data = new byte[where.chunkFor(input)];
            for (int length = input.read(data, data.length); length != 0; length = input.read(data, data.length)) {
                hasher.update().accept(data, length);
                bytes += length;
                progress.show(bytes);
            }
        } catch (Failure e) {
            System.err.println("juggle: " + Text.printable(String.valueOf(e.getMessage())));
            allRead = false;
            // Taking the digest clears what was read.
            Arrays.fill(hasher.digest().get(), (byte) 0);
            return bytes;
        }
        byte[] digest = hasher.digest().get();
        if (key != null) {
            addKey(hasher, key, OUTER_PAD);
            digest = hasher.digestOf(digest);
        }
        byte[] result = binary ? digest : line(hash, key != null, file, digest).getBytes(ISO_8859_1);
        output.write(result, result.length);
        return bytes;
    }

    private static void addKey(Hasher hasher, byte @Nullable [] key, int pad) throws Failure {
        if (key != null) {
            byte[] block = key.clone();
            for (int at = 0; at < block.length; at++) {
                block[at] ^= (byte) pad;
            }
            hasher.update().accept(block, block.length);
        }
    }

    /** A character for each byte, so that a file's name comes out as it went in. */
    private String line(HashName hash, boolean keyed, String file, byte[] digest) {
        boolean named = !file.equals(STANDARD_INPUT);
        String name = named ? new String(RawText.ofArgument(file), ISO_8859_1) : "stdin";
        if (coreutils) {
            return (name.contains("\n") ? "\\" : "") + HexFormat.of().formatHex(digest) + " *"
                    + name.replace("\n", "\\n") + "\n";
        }
        return (keyed && named ? "HMAC-" : "") + hash.label() + "(" + name + ")= "
                + HexFormat.ofDelimiter(colons ? ":" : "").formatHex(digest) + "\n";
    }
}
