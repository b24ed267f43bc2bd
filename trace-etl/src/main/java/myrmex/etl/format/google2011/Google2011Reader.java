package myrmex.etl.format.google2011;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.google.GoogleGenerator;
import myrmex.etl.format.google.GoogleSeries;
import myrmex.etl.format.google.TaskEvents;
import myrmex.etl.format.google.TaskRunsReducer;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.TaskRuns;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.table.Dataset;
import myrmex.etl.text.InputFile;
import org.apache.hadoop.conf.Configuration;

/** Google's 2011 trace: which file holds which table, and what is derived from the tables. */
public final class Google2011Reader implements FormatReader {
  private static final Pattern SHARD = Pattern.compile("part-([0-9]{1,9})-of-[0-9]+(\\.csv)?");
  private static final List<String> UNREAD_TABLES =
      List.of("machine_attributes", "task_constraints");

  @Override
  public int longestLine() {
    return Google2011Parser.LONGEST_LINE;
  }

  @Override
  public String expectedInput() {
    return "CSV files of task_events, job_events, machine_events or task_usage";
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    String stem = file.stem().toLowerCase(Locale.ROOT);
    if (stem.equals("schema.csv")) {
      return new Unrelated("the trace's schema");
    }
    if (stem.endsWith(".parquet")) {
      return new Unrelated("a Parquet table, not a trace");
    }
    Optional<String> named = tableNamedBy(file);
    if (named.isPresent() && UNREAD_TABLES.contains(named.get())) {
      return new Unrelated(named.get() + " is not ingested");
    }
    Google2011Sample sample = new Google2011Sample(conf, file);
    boolean namedAsData = stem.endsWith(".csv") || isShardName(stem);
    if (named.isPresent() && namedAsData) {
      return layout(promised(Google2011Table.named(named.get()), file, sample), sample);
    }
    Optional<Google2011Table> fit = sample.bestFit();
    return fit.isPresent()
        ? layout(fit.get(), sample)
        : new Unrelated(sample.whyNone(), sample.isNear());
  }

  @Override
  public boolean claims(List<String> head) {
    return head.stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .limit(1)
        .anyMatch(line -> Google2011Sample.isGooglesHeader(line.getBytes(UTF_8)));
  }

  /** The one table that the file's name mentions, or else the one that its folder is named. */
  private static Optional<String> tableNamedBy(InputFile file) {
    List<String> tables =
        Stream.concat(
                Arrays.stream(Google2011Table.values()).map(Google2011Table::tableName),
                UNREAD_TABLES.stream())
            .toList();
    List<String> mentioned = tables.stream().filter(snakeCase(file.stem())::contains).toList();
    return mentioned.size() == 1
        ? Optional.of(mentioned.get(0))
        : Optional.of(snakeCase(file.folder().getName())).filter(tables::contains);
  }

  private static String snakeCase(String name) {
    return name.toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_');
  }

  private static Google2011Table promised(
      Google2011Table table, InputFile file, Google2011Sample sample) {
    if (!sample.isEmpty() && sample.linesOfWidth(sample.widthAs(table)) == 0) {
      String fix =
          sample
              .bestFit()
              .map(other -> "It looks like " + other.tableName() + ": rename or move it.")
              .orElse("Mend it, leave it out, or check --format.");
      throw new BadInputException(
          "%s %s.\nThis is not a %s file of the 2011 trace. %s"
              .formatted(file.name(), sample.whyNot(table).orElseThrow(), table.tableName(), fix));
    }
    return table;
  }

  private static Layout layout(Google2011Table table, Google2011Sample sample) {
    sample.requireHeaderInOrder(table);
    int width = sample.widthAs(table);
    return () -> new Google2011Parser(table, width);
  }

  @Override
  public boolean isShardName(String stem) {
    return SHARD.matcher(stem).matches();
  }

  @Override
  public Optional<Generator> generator() {
    return Optional.of(new Generator(GoogleGenerator.MOST_ROWS, Google2011Generator::new));
  }

  /** The files of task events, whose places tell where the shards' numbers have a hole. */
  public static List<RowInput.Part> taskEvents(Dataset tables) throws IOException {
    List<RowInput.Part> parts = new ArrayList<>();
    int holes = 0;
    int previous = -1;
    for (RowInput.Part part : RowInput.partsOf(tables, "task_events", TaskEvents.COLUMNS)) {
      Matcher shard = SHARD.matcher(InputFile.stemOf(part.file().source()));
      int number = shard.find() ? Integer.parseInt(shard.group(1)) : -1;
      holes += previous >= 0 && number > previous + 1 ? 1 : 0;
      previous = number;
      parts.add(
          new RowInput.Part(
              part.file(),
              part.table(),
              part.columns(),
              TaskEvents.place(holes, part.firstPlace())));
    }
    return parts;
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    List<RowInput.Part> events = taskEvents(derivation.tables());
    if (!events.isEmpty()) {
      derivation.run(
          derivation.job(TaskRuns.TABLE.name(), events, TaskEvents.class, TaskRunsReducer.class));
    }
    GoogleSeries.derive(derivation, "task_usage", "task_events", "job_events");
  }
}
