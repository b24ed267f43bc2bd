package myrmex.jobs.stage;

import java.io.IOException;
import myrmex.report.Result;

/** One step of the pipeline, with its settings already read and checked. */
@FunctionalInterface
public interface Stage {
  /** Writes the stage's files under {@link Workspace#folder()} and says what it did. */
  Result run(Workspace workspace) throws IOException, InterruptedException;
}
