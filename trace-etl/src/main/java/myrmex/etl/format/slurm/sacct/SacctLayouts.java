package myrmex.etl.format.slurm.sacct;

import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.etl.format.FormatReader.Layout;
import myrmex.etl.format.FormatReader.Recognition;
import myrmex.etl.format.FormatReader.Unrelated;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Tells in which of its forms {@code sacct} printed a file. */
public final class SacctLayouts {
  public static final int LONGEST_LINE = SacctParser.LONGEST_LINE;

  /** A title, a prompt or warnings may stand before the first record. */
  private static final int MOST_LINES = 100;

  private static final int LONGEST_FIRST_LINE = 1 << 16;

  /** So many of its names, with that of the id among them, make a header one of {@code sacct}. */
  private static final int LEAST_NAMES = 3;

  private static final Pattern DASHES = Pattern.compile("-+( -+)+");
  private static final Pattern STATE =
      Pattern.compile("\\b(COMPLETED|FAILED|TIMEOUT|CANCELLED|RUNNING|PENDING)\\b");
  private static final Pattern XDMOD_IDS =
      Pattern.compile("\"?[0-9_+]+\"?[,;\t]\"?[0-9]+\"?[,;\t]");
  private static final Pattern DURATION = Pattern.compile("[0-9]:[0-9]{2}:[0-9]{2}");

  private static final String SPREADSHEET =
      "has quotes or other separators than |, as a spreadsheet saves it. That also changes values: the step 12.0 becomes the job 12";

  private record TextLayout(SacctColumns columns, @Nullable ZoneId zone) implements Layout {
    @Override
    public LineParser parser() {
      return new SacctTextParser(columns, zone);
    }

    @Override
    public Lines lines(Configuration conf, InputFile file, int longestLine) throws IOException {
      return Lines.through(conf, file, longestLine, lines -> new SacctLines(lines, columns));
    }
  }

  private record JsonLayout() implements Layout {
    @Override
    public LineParser parser() {
      return new SacctJsonParser();
    }

    @Override
    public Lines lines(Configuration conf, InputFile file, int longestLine) throws IOException {
      return Lines.ofJson(conf, file, longestLine, SacctJsonParser.JOBS);
    }
  }

  private SacctLayouts() {}

  public static Recognition recognize(InputFile file, Configuration conf, @Nullable ZoneId zone)
      throws IOException {
    if (String.join("", Lines.head(conf, file)).strip().startsWith("{")) {
      return SacctJsonParser.begins(conf, file)
          ? new JsonLayout()
          : new Unrelated("JSON without jobs of sacct");
    }
    List<String> head = headOf(conf, file);
    if (head.isEmpty()) {
      return new Unrelated("no data");
    }
    if (head.get(0).indexOf('\0') >= 0) {
      return new Unrelated(LineParser.Rejected.NOT_UTF_8);
    }
    for (int i = 0; i < head.size(); i++) {
      String line = head.get(i);
      Optional<SacctColumns> columns =
          SacctColumns.ofHeader(line)
              .filter(header -> header.hasId() || header.known() > LEAST_NAMES)
              .or(() -> SacctColumns.XDMOD.stream().filter(xdmod -> xdmod.fit(line)).findFirst());
      refuseOtherForms(file, line, i + 1 < head.size() ? head.get(i + 1) : "");
      if (columns.isPresent() && !columns.get().missing().isEmpty()) {
        throw new BadInputException(
            file.name() + " " + SacctCommand.lacking(columns.get().missing()));
      }
      if (columns.isPresent()) {
        return new TextLayout(columns.get(), zone);
      }
    }
    if (head.stream().filter(SacctLayouts::looksLikeARecord).count() * 2 > head.size()) {
      boolean bars = head.stream().anyMatch(line -> line.contains("|") && !line.contains("|\""));
      throw refusal(
          file, bars ? "has no header, and its columns are not those of Open XDMoD" : SPREADSHEET);
    }
    return new Unrelated("no header of sacct, nor the columns of Open XDMoD");
  }

  /** The first lines that are not blank. */
  private static List<String> headOf(Configuration conf, InputFile file) throws IOException {
    List<String> head = new ArrayList<>();
    try (Lines lines = new Lines(conf, file, LONGEST_FIRST_LINE)) {
      while (lines.number() < MOST_LINES && lines.next()) {
        head.add(SacctColumns.unwrapped(lines.line().toString().strip()));
      }
    }
    head.removeIf(String::isEmpty);
    return head;
  }

  /** Refuses a header of {@code sacct} that is not separated by bare bars. */
  private static void refuseOtherForms(InputFile file, String line, String next) {
    if (DASHES.matcher(next).matches() && namesIn(line).known() >= 2) {
      throw refusal(file, "has fixed widths, in which sacct cuts long values");
    }
    if (StringUtils.containsAny(line, "\",;\t") && namesColumns(line)) {
      throw refusal(file, SPREADSHEET);
    }
  }

  private static SacctColumns namesIn(String line) {
    return SacctColumns.of(StringUtils.split(line, " \t\",;|"));
  }

  /** Whether a line is a header of {@code sacct}, whatever separates the names. */
  public static boolean namesColumns(String line) {
    if (StringUtils.containsAny(line, "0123456789#$=") || line.contains("sacct")) {
      return false;
    }
    SacctColumns names = namesIn(line);
    return names.hasId()
        && names.known() >= LEAST_NAMES
        && names.fields().contains(SacctField.STATE);
  }

  private static boolean looksLikeARecord(String line) {
    if (StringUtils.countMatches(line, '|') < 4) {
      return XDMOD_IDS.matcher(line).lookingAt()
          && STATE.matcher(line).find()
          && line.contains("cpu=");
    }
    return STATE.matcher(line).find()
        && (DURATION.matcher(line).find() || Character.isDigit(line.charAt(0)));
  }

  private static BadInputException refusal(InputFile file, String problem) {
    return new BadInputException(file.name() + " " + SacctCommand.advice(problem));
  }
}
