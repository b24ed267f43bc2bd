package myrmex.etl.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.fs.Path;

/**
 * The files of one raw table. Each input file has a number, and starts as a Parquet file of that
 * number. Each full block of 16 or 256 numbers is then merged into one file, unless it is large.
 * Merging copies row groups, so it costs next to nothing, and a file that is right stays in place.
 */
final class RawTable {
  private static final int[] BLOCK_SIZES = {256, 16};
  private static final long MOST_MERGED_BYTES = 64L << 20;

  /** Only files with the same columns can be merged. */
  private record Block(int first, List<String> columns) {}

  private final Dataset out;
  private final String name;
  private final List<RawFile> earlier;

  /** In shard order. */
  private final List<RawFile> files = new ArrayList<>();

  /** The numbers that leave the earlier files where they are. */
  private final Map<RawFile, Integer> numbers = new HashMap<>();

  private final Set<RawFile> fresh = new HashSet<>();

  /** Moves the fresh files in, under names that no earlier file has. */
  RawTable(Dataset out, String name, EarlierFiles old, List<RawFile> parsed) throws IOException {
    this.out = out;
    this.name = name;
    this.earlier = own(old.all());
    own(old.kept()).forEach(file -> numbers.put(file, file.number()));
    int unused = earlier.stream().mapToInt(RawFile::number).max().orElse(-1) + 1;
    int next = unused;
    for (RawFile file : own(parsed)) {
      Path target = out.fileOf(name, unused++);
      out.take(file.file().path(), target, true);
      RawFile moved = new RawFile(file.file().movedTo(target), file.rejections());
      fresh.add(moved);
      Optional<RawFile> shorter = old.replacedBy(file);
      numbers.put(moved, shorter.isPresent() ? shorter.get().number() : next++);
    }
    files.addAll(numbers.keySet());
    files.sort(
        Comparator.comparing(RawFile::source, Sources.SHARD_ORDER).thenComparing(RawFile::source));
  }

  private List<RawFile> own(List<RawFile> all) {
    return all.stream().filter(file -> file.table().equals(name)).toList();
  }

  /** Where the rows of each input file lie before {@link #commit}, in shard order. */
  List<TableFile> files() {
    return files.stream().map(RawFile::file).toList();
  }

  /**
   * Gives each input file its place, and returns those in shard order.
   *
   * @param renumber whether to number the files in shard order, at the price of copying some
   * @param kept takes the earlier files that stay as they are
   */
  List<TableFile> commit(boolean renumber, Path scratch, Consumer<Path> kept) throws IOException {
    for (int i = 0; renumber && i < files.size(); i++) {
      numbers.put(files.get(i), i);
    }
    Map<RawFile, TableFile> placed = new HashMap<>();
    Map<Path, Path> moves = new LinkedHashMap<>();
    Set<Path> unneeded = new HashSet<>();
    for (List<RawFile> block : blocks()) {
      RawFile first = block.get(0);
      Path target = out.fileOf(name, numberOf(first));
      List<TableFile> parts = block.stream().map(RawFile::file).toList();
      if (isInPlace(block)) {
        kept.accept(first.file().path());
      } else if (block.size() > 1 || !fresh.contains(first)) {
        Path merged = new Path(scratch, "merged-" + name + "/" + target.getName());
        parts = TableFile.mergeAsParts(out.conf(), numbered(block), merged);
        moves.put(merged, target);
        block.stream().filter(fresh::contains).forEach(file -> unneeded.add(file.file().path()));
      } else if (!first.file().path().equals(target)) {
        // Its name may still be that of another fresh file.
        Path aside = new Path(scratch, "merged-" + name + "/" + target.getName());
        out.take(first.file().path(), aside, true);
        moves.put(aside, target);
      }
      for (int i = 0; i < block.size(); i++) {
        placed.put(block.get(i), parts.get(i).movedTo(target));
        placeRejections(block.get(i), kept);
      }
    }
    for (Path file : unneeded) {
      file.getFileSystem(out.conf()).delete(file, false);
    }
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      out.take(move.getKey(), move.getValue(), true);
    }
    return files.stream().map(placed::get).toList();
  }

  private int numberOf(RawFile file) {
    return Objects.requireNonNull(numbers.get(file));
  }

  private Collection<List<RawFile>> blocks() {
    NavigableMap<Integer, RawFile> byNumber = new TreeMap<>();
    numbers.forEach((file, number) -> byNumber.put(number, file));
    Map<Block, List<RawFile>> blocks = new LinkedHashMap<>();
    for (int first = 0; first <= byNumber.lastKey(); ) {
      int end = first + blockSize(first, byNumber);
      for (RawFile file : byNumber.subMap(first, end).values()) {
        blocks
            .computeIfAbsent(new Block(first, file.file().columns()), unused -> new ArrayList<>())
            .add(file);
      }
      first = end;
    }
    return blocks.values();
  }

  /** The last file may still grow, so it is in no block. */
  private static int blockSize(int first, NavigableMap<Integer, RawFile> byNumber) {
    for (int size : BLOCK_SIZES) {
      if (first % size == 0 && first + size <= byNumber.lastKey()) {
        Map<Path, Long> bytes = new HashMap<>();
        byNumber
            .subMap(first, first + size)
            .values()
            .forEach(file -> bytes.put(file.file().path(), file.file().bytes()));
        if (bytes.values().stream().mapToLong(Long::longValue).sum() <= MOST_MERGED_BYTES) {
          return size;
        }
      }
    }
    return 1;
  }

  /** Whether one earlier Parquet file holds just these input files, under these numbers. */
  private boolean isInPlace(List<RawFile> block) {
    Path path = block.get(0).file().path();
    return block.stream().allMatch(file -> !fresh.contains(file) && file.number() == numberOf(file))
        && Set.copyOf(block)
            .equals(
                earlier.stream()
                    .filter(file -> file.file().path().equals(path))
                    .collect(Collectors.toSet()));
  }

  private List<TableFile> numbered(List<RawFile> block) {
    return block.stream()
        .map(file -> file.withNumber(block.size() == 1 ? null : numberOf(file)))
        .toList();
  }

  private void placeRejections(RawFile file, Consumer<Path> kept) throws IOException {
    Path source = file.rejections();
    if (file.counts().rejected() == 0 || !source.getFileSystem(out.conf()).exists(source)) {
      return;
    }
    if (!fresh.contains(file) && file.number() == numberOf(file)) {
      kept.accept(source);
    } else {
      Path target = RejectedLines.fileOf(out.root(), name, Dataset.partName(numberOf(file)));
      out.take(source, target, fresh.contains(file));
    }
  }
}
