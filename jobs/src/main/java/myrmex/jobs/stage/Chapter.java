package myrmex.jobs.stage;

import java.io.IOException;
import myrmex.report.Section;

/** How the report presents the results of one command. */
public record Chapter(String command, Writer writer) {
  /** Reads a finished result, and writes its section. */
  @FunctionalInterface
  public interface Writer {
    Section write(StoredResult result) throws IOException;
  }
}
