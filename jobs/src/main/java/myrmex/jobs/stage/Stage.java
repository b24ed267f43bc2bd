package myrmex.jobs.stage;

import java.io.IOException;

/** One step of the pipeline, with its settings already read and checked. */
@FunctionalInterface
public interface Stage {
  /** Writes the stage's files under {@link Workspace#folder()} and says what it did. */
  Summary run(Workspace workspace) throws IOException, InterruptedException;
}
