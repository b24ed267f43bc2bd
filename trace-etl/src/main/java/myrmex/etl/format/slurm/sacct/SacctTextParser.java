package myrmex.etl.format.slurm.sacct;

import java.time.ZoneId;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.etl.text.BadLineException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Parses what {@code sacct -P} or {@code -p} prints. Each header sets the columns anew. */
final class SacctTextParser extends SacctParser {
  private SacctColumns columns;

  SacctTextParser(SacctColumns columns, @Nullable ZoneId zone) {
    super(zone);
    this.columns = columns;
  }

  @Override
  protected Verdict parse(String line) throws BadLineException {
    Optional<SacctColumns> header = SacctColumns.ofHeader(line).filter(SacctColumns::hasId);
    if (header.isPresent()) {
      columns = header.get();
      if (!columns.missing().isEmpty()) {
        throw new BadInputException(SacctCommand.lacking(columns.missing()));
      }
      beginDump();
      return Skipped.HEADER;
    }
    if (StringUtils.containsOnly(line, '|')) {
      return Skipped.BLANK;
    }
    if (line.startsWith("#") && !columns.fit(line)) {
      return Skipped.COMMENT;
    }
    columns.read(line, values);
    return new Parsed(noted(fill()));
  }
}
