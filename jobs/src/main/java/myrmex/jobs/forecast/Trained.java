package myrmex.jobs.forecast;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import myrmex.core.FormatVersion;
import myrmex.jobs.engine.Paths;
import myrmex.learning.ModelFile;
import myrmex.learning.forecast.Calibration;
import myrmex.learning.forecast.Training;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A finished network, kept for {@code --resume}. The shared one comes with its calibration. */
record Trained(Training.Result result, @Nullable Calibration calibration) {
  private static final ModelFile<Trained> FILE =
      new ModelFile<>(Trained.class, FormatVersion.FORECASTER, "forecast with --overwrite");

  static Trained read(Path file, Configuration conf) throws IOException {
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      return FILE.read(in, Paths.display(file));
    }
  }

  void write(OutputStream out) throws IOException {
    FILE.write(this, out);
  }
}
