package myrmex.core;

/**
 * The version of each kind of thing that Myrmex stores. A version rises only together with a reader
 * or a migration for every earlier one.
 */
public enum FormatVersion {
  /** {@code summary.json} and the layout of the folder around it. */
  SUMMARY(1),
  /** The list of what Myrmex wrote in an output folder. */
  MANIFEST(2),
  /** The Parquet tables. From version 3 on, a curve may lie in several files. */
  TABLES(3),
  /** The manifest of a folder of tables. */
  DATASET(1),
  /** The checkpoint of a search. */
  CHECKPOINT(2),
  /** The checkpoint of a search for start times as well as machines. */
  TIMELINE(1),
  /**
   * Stored clusters, and how a curve becomes a vector. From version 2 on, that may be by traits.
   */
  CLUSTERS(2),
  /**
   * A stored forecaster, and the meaning of its networks' inputs. Version 1 feeds one step back,
   * and version 2 forecasts each step directly.
   */
  FORECASTER(2),
  /** A learned room, and the time constants of its inertia. */
  THERMAL_MODEL(1),
  /** What a room's telemetry shows besides its model. */
  THERMAL_FINDINGS(1),
  /**
   * An allocator's policy, and the meaning of its networks' inputs. Version 1 is for a room that is
   * always on, and version 2 for one that sleeps.
   */
  POLICY(2),
  /** The checkpoint of an allocator's training. */
  POLICY_CHECKPOINT(1),
  /** The steps of a workflow's or a coordinator's run. */
  WORKFLOW_STATE(1),
  /** The checkpoint of a packing, and the order of the series in it. */
  PACKING(1);

  private final int current;

  FormatVersion(int current) {
    this.current = current;
  }

  /** The version that this release writes. */
  public int current() {
    return current;
  }

  /** Refuses a file whose version this release does not know. */
  public void requireReadable(String file, int found) {
    if (found < 1 || found > current) {
      throw new BadInputException(
          "%s has format version %d, and this Myrmex reads up to version %d. Use a newer release."
              .formatted(file, found, current));
    }
  }
}
