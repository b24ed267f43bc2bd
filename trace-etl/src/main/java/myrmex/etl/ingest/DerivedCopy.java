package myrmex.etl.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.LoadSeries;
import myrmex.etl.mapreduce.JobRunner;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** Derives today's tables from the raw ones of an earlier release, and leaves those as they are. */
public final class DerivedCopy {
  private DerivedCopy() {}

  /**
   * Returns the new tables, with all their rows.
   *
   * @param scratch takes them, on any file system; the caller deletes it afterwards
   */
  public static Dataset of(Dataset stored, TraceFormat format, JobRunner runner, Path scratch)
      throws IOException, InterruptedException {
    Dataset tables = new Dataset(stored.conf(), new Path(scratch, "tables"));
    List<TableFile> raw = new ArrayList<>();
    Set<Path> copied = new HashSet<>();
    for (TableFile file : stored.allFiles()) {
      if (!file.source().isEmpty()) {
        Path target = tables.fileOf(file.table(), Dataset.numberOf(file.path()));
        if (copied.add(target)) {
          FileUtil.copy(
              file.path().getFileSystem(stored.conf()),
              file.path(),
              target.getFileSystem(stored.conf()),
              target,
              /* deleteSource= */ false,
              stored.conf());
        }
        raw.add(file.movedTo(target));
      }
    }
    tables.writeManifest(raw);
    Checkpoints checkpoints = new Checkpoints(tables, Optional.empty(), List.of(), "", line -> {});
    Derivation derivation =
        new Derivation(tables, runner, scratch, OptionalLong.empty(), checkpoints);
    format.reader().derive(derivation);
    List<TableFile> files = new ArrayList<>(tables.allFiles());
    files.addAll(checkpoints.commit(scratch, kept -> {}));
    files.addAll(LoadSeries.derive(derivation, List.of(), files, new ArrayList<>()));
    tables.writeManifest(files);
    return tables;
  }
}
