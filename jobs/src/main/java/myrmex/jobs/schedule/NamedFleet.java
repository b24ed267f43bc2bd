package myrmex.jobs.schedule;

import java.io.IOException;
import java.io.InputStream;
import myrmex.core.Fleet;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A fleet, the file that it came from, and the forecast of its background load if there is one. */
record NamedFleet(Fleet fleet, String name, @Nullable LoadForecast forecast) {

  /** Without a file, the default fleet, which travels in the jar. */
  static NamedFleet read(@Nullable Path file, Configuration conf) throws IOException {
    return UserFile.readOrUsual(file, "fleet.csv", "--fleet", conf, NamedFleet::parse);
  }

  private static NamedFleet parse(InputStream in, String name) throws IOException {
    return new NamedFleet(Fleet.read(in, name), name, null);
  }

  /** With the forecast in a folder. */
  NamedFleet under(Workspace workspace, Path folder, LoadForecast.Basis basis) throws IOException {
    return new NamedFleet(fleet, name, LoadForecast.read(workspace, folder, basis, this));
  }
}
