package myrmex.report;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.util.List;
import java.util.Map;

/** The result of a command that runs several stages, with each of theirs in order. */
public record ChainResult(
    String command,
    long seed,
    List<String> inputs,
    @JsonSerialize(contentConverter = AsSummary.class) Map<String, Result> stages)
    implements Result {
  @Override
  public void describe(ConsoleTable table) {
    stages.forEach(table::nest);
  }

  static final class AsSummary extends StdConverter<Result, SummaryFile> {
    @Override
    public SummaryFile convert(Result stage) {
      return SummaryFile.of(stage);
    }
  }
}
