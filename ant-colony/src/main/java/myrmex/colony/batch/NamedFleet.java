package myrmex.colony.batch;

import java.io.IOException;
import java.io.InputStream;
import myrmex.core.Fleet;
import org.jspecify.annotations.Nullable;

/**
 * A fleet, the file that it came from, and the forecast of its background load if there is one.
 *
 * @param exclusive whether a VM runs one task at a time, whatever the tasks request
 */
public record NamedFleet(
    Fleet fleet, String name, @Nullable LoadForecast forecast, boolean exclusive) {
  /** VMs that tasks share. */
  public NamedFleet(Fleet fleet, String name, @Nullable LoadForecast forecast) {
    this(fleet, name, forecast, false);
  }

  public static NamedFleet read(InputStream in, String name) throws IOException {
    return new NamedFleet(Fleet.read(in, name), name, null);
  }

  public NamedFleet with(LoadForecast loads) {
    return new NamedFleet(fleet, name, loads, exclusive);
  }

  /** The same VMs, each of which runs one task at a time. */
  public NamedFleet oneTaskAtATime() {
    return new NamedFleet(fleet, name, forecast, true);
  }
}
