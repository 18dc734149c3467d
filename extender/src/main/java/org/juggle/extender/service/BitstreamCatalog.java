package org.juggle.extender.service;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.BitHeader;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.extender.support.BundleFiles;
import org.juggle.extender.support.BundleNames;
import org.juggle.extender.support.Log;
import org.juggle.extender.trust.Trust;
import org.osgi.framework.Bundle;

/**
 * A service's bitstreams, each read and checked when it is first needed on a board. A name such as {@code aes_r01.bit}
 * only suggests which file to read: its frames decide what it is for. Used by one juggle at a time.
 */
public final class BitstreamCatalog {
    /** The folder that holds a folder of bitstreams for each board. */
    public static final String BOARDS = "boards/";

    static final int MAX_BYTES = 128 << 20;

    /** A larger file is counted before it is kept, so that a huge one takes no memory. */
    private static final int TRUSTED_BYTES =
            (int) Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 8);

    private record Entry(BundleFiles.Entry file, SoftReference<Bitstream> parsed) {}

    private final String service;
    private final BundleFiles files;
    private final List<String> paths;
    private final Class<?> driver;
    private final RecentBitstreams recent;
    private final Bundle extender;

    /** The files that have not been read, each with the region that its name suggests, if any. */
    private final Map<BundleFiles.Entry, Optional<BoardRegion>> unread = new LinkedHashMap<>();

    private final Map<BoardRegion, Entry> usable = new LinkedHashMap<>();
    private final Set<BoardRegion> fixedCores = new LinkedHashSet<>();
    private final FileFaults rejections = new FileFaults();
    private final FileFaults damage = new FileFaults();
    private final List<String> unreportedDamage = new ArrayList<>();
    private Optional<String> objection = Optional.empty();
    private @Nullable Board listedFor;
    private List<Bundle> listedBundles = List.of();

    BitstreamCatalog(
            String service, BundleFiles files, List<String> paths, Class<?> driver, ServiceEnvironment environment) {
        this.service = service;
        this.files = files;
        this.paths = paths;
        this.driver = driver;
        this.recent = environment.bitstreams();
        this.extender = environment.extender();
    }

    /** The regions that there is a sound bitstream for, and the fixed cores that implement the service. */
    public Set<BoardRegion> regions(Board board) {
        list(board);
        List.copyOf(unread.keySet()).forEach(file -> examine(file, board));
        return likelyRegions(board);
    }

    /** The same, but with the unread files taken at their names' word. */
    public Set<BoardRegion> likelyRegions(Board board) {
        list(board);
        Set<BoardRegion> regions = new LinkedHashSet<>(fixedCores);
        regions.addAll(usable.keySet());
        unread.values().forEach(suggested -> suggested.ifPresent(regions::add));
        return regions;
    }

    /** Whether one of the {@link #likelyRegions} is one of the {@link #regions}. It reads only its own file. */
    public boolean confirms(BoardRegion region, Board board) {
        for (BundleFiles.Entry file : List.copyOf(unread.keySet())) {
            if (!usable.containsKey(region) && Optional.of(region).equals(unread.get(file))) {
                examine(file, board);
            }
        }
        return usable.containsKey(region) || fixedCores.contains(region);
    }

    /** Why each of the other bitstreams was passed over, after {@link #regions}. */
    public String rejections() {
        List<String> reasons = objection.map(List::of).orElseGet(rejections::sentences);
        if (!fixedCores.isEmpty() || !usable.isEmpty() || !reasons.isEmpty()) {
            return String.join("; ", reasons);
        }
        return paths.isEmpty()
                ? "its descriptor names none, and no [core] of a board file has it among its services"
                : "its bitstreams are missing from the bundle";
    }

    /** Finds the files that are cut short or are no bitstreams. Reading all in full would slow every start. */
    public void glanceAtFiles(List<String> folders) {
        for (BundleFiles.Entry file :
                folders.stream().flatMap(folder -> filesIn(folder).stream()).toList()) {
            try {
                if (!looksWhole(file)) {
                    read(file);
                }
            } catch (BitstreamException e) {
                damage.add(file.path(), String.valueOf(e.getMessage()));
            }
        }
    }

    private static boolean looksWhole(BundleFiles.Entry entry) {
        try (InputStream file = entry.open()) {
            return BitHeader.isWhole(file);
        } catch (IOException | IllegalStateException e) {
            return false;
        }
    }

    /** What is known to be wrong with its files, whatever the board. Any thread may ask. */
    public List<String> damage() {
        return damage.sentences();
    }

    private void list(Board board) {
        // Some frameworks attach a fragment to a host that is running.
        if (board.equals(listedFor) && files.bundles().equals(listedBundles)) {
            return;
        }
        listedFor = null;
        listedBundles = files.bundles();
        unread.clear();
        usable.clear();
        fixedCores.clear();
        rejections.clear();
        unreportedDamage.clear();
        objection = Trust.objection(extender, files.host(), driver);
        if (objection.isEmpty()) {
            board.regions().stream()
                    .filter(core -> core.fixedServices().contains(service))
                    .forEach(fixedCores::add);
            filesFor(board).forEach(file -> unread.put(file, suggestedBy(file.path(), board)));
            examineUnnamedIfNeeded(board);
        }
        listedFor = board;
    }

    /** If each region has a file of its name, the others are most likely for regions that this board lacks. */
    private void examineUnnamedIfNeeded(Board board) {
        if (board.regions().stream()
                .anyMatch(region -> region.fixedServices().isEmpty() && !unread.containsValue(Optional.of(region)))) {
            for (BundleFiles.Entry file : List.copyOf(unread.keySet())) {
                if (Optional.empty().equals(unread.get(file))) {
                    examine(file, board);
                }
            }
        }
    }

    private static Optional<BoardRegion> suggestedBy(String path, Board board) {
        String stem = path.substring(0, Math.max(0, path.lastIndexOf('.')));
        return board.regions().stream()
                .filter(region -> region.fixedServices().isEmpty() && stem.endsWith("_" + region.name()))
                .findFirst();
    }

    private void examine(BundleFiles.Entry file, Board board) {
        boolean isSound = false;
        try {
            Bitstream bitstream = read(file);
            isSound = true;
            usable.computeIfAbsent(board.regionOf(bitstream), region -> new Entry(file, recent.add(bitstream)));
        } catch (BitstreamException e) {
            rejections.add(file.path(), String.valueOf(e.getMessage()));
            if (!isSound && damage.add(file.path(), String.valueOf(e.getMessage()))) {
                unreportedDamage.add(file.path() + ": " + e.getMessage());
            }
        }
        unread.remove(file);
        // Sound files for other boards are normal. If none is usable, the refusal tells all.
        if (!usable.isEmpty()) {
            unreportedDamage.forEach(problem -> Log.warn(BundleNames.of(files.host()) + ": passing over " + problem));
            unreportedDamage.clear();
        }
    }

    /** Files in the board's own folder stand in for all those that the descriptor names. */
    private List<BundleFiles.Entry> filesFor(Board board) {
        List<BundleFiles.Entry> own = filesIn(BOARDS + board.bitstreamFolder() + "/");
        return own.isEmpty() ? filesIn("") : own;
    }

    private List<BundleFiles.Entry> filesIn(String folder) {
        return paths.stream()
                .flatMap(path -> files.find(folder + path).stream())
                .distinct()
                .toList();
    }

    /** For a region whose bitstream has been got. Absent for a fixed core. */
    Optional<BundleFiles.Entry> fileFor(BoardRegion region) {
        return Optional.ofNullable(usable.get(region)).map(Entry::file);
    }

    /** For a region that has been confirmed. Absent for a fixed core. */
    public Optional<Bitstream> forRegion(BoardRegion region) throws BitstreamException {
        if (!region.fixedServices().isEmpty()) {
            return Optional.empty();
        }
        Entry entry = usable.get(region);
        if (entry == null) {
            throw new BitstreamException("the bundle's fragments have changed");
        }
        Bitstream bitstream = recent.use(entry.parsed);
        if (bitstream == null) {
            bitstream = read(entry.file);
            usable.put(region, new Entry(entry.file, recent.add(bitstream)));
        }
        return Optional.of(bitstream);
    }

    private static Bitstream read(BundleFiles.Entry entry) throws BitstreamException {
        try {
            try (InputStream file = entry.open()) {
                byte[] bytes = file.readNBytes(TRUSTED_BYTES);
                if (bytes.length < TRUSTED_BYTES) {
                    return Bitstream.parse(bytes);
                } else if (file.skip(MAX_BYTES - TRUSTED_BYTES) == MAX_BYTES - TRUSTED_BYTES && file.read() >= 0) {
                    throw new BitstreamException("it is larger than the limit of " + MAX_BYTES + " bytes");
                }
            }
            try (InputStream file = entry.open()) {
                return Bitstream.parse(file.readNBytes(MAX_BYTES));
            }
        } catch (IOException | IllegalStateException e) {
            throw new BitstreamException("it cannot be read: " + e.getMessage());
        }
    }
}
