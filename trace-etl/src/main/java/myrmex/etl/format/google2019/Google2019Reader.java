package myrmex.etl.format.google2019;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FirstLines;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.google.GoogleGenerator;
import myrmex.etl.format.google.GoogleSeries;
import myrmex.etl.format.google.TaskEvents;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.TaskRuns;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** Google's 2019 trace: which file holds which table, and what is derived from the tables. */
public final class Google2019Reader implements FormatReader {
  private static final Pattern SHARD = Pattern.compile("[a-z_]+-[0-9]{12}\\.json");
  private static final String UNREAD_TABLE = "machine_attributes";
  private static final Unrelated UNREAD = new Unrelated(UNREAD_TABLE + " is not ingested", true);
  private static final int LINES_LOOKED_AT = 100;

  /** The columns of {@link TaskEvents} under this trace's names. */
  private static final List<String> EVENT_COLUMNS =
      TaskEvents.COLUMNS.stream()
          .map(
              name ->
                  Map.of(
                          "job_id",
                          "collection_id",
                          "task_index",
                          "instance_index",
                          "event_type",
                          "type")
                      .getOrDefault(name, name))
          .toList();

  @Override
  public int longestLine() {
    return Google2019Parser.LONGEST_LINE;
  }

  @Override
  public String expectedInput() {
    return "newline-delimited JSON or CSV files of instance_events, collection_events, machine_events or instance_usage";
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    String stem = file.stem().toLowerCase(Locale.ROOT);
    if (stem.contains(UNREAD_TABLE)) {
      return UNREAD;
    }
    List<String> head = Lines.head(conf, file);
    Optional<FlatHeader> flat = FlatHeader.in(head);
    if (flat.isPresent()) {
      return flat.get().isOfAttributes() ? UNREAD : layoutOf(flat.get(), file);
    }
    String place =
        (file.folder().getName() + "/" + stem).toLowerCase(Locale.ROOT).replace('-', '_');
    Optional<Google2019Table> named =
        Arrays.stream(Google2019Table.values())
            .filter(table -> place.contains(table.tableName()))
            .max(Comparator.comparingInt(table -> place.lastIndexOf(table.tableName())));
    Optional<Google2019Table> seen = byMembers(file, conf);
    if (named.isEmpty() && seen.isEmpty()) {
      return new Unrelated(
          head.stream().anyMatch(line -> line.indexOf('\0') >= 0)
              ? LineParser.Rejected.NOT_UTF_8
              : "no line is a JSON object or a CSV header of one of the tables");
    }
    Google2019Table table = named.or(() -> seen).orElseThrow();
    if (seen.isPresent() && seen.get() != table && !(isOfJobs(table) && isOfJobs(seen.get()))) {
      throw new BadInputException(
          "%s is named as %s, but holds %s. Rename or move it."
              .formatted(file.name(), table.tableName(), seen.get().tableName()));
    }
    boolean promised = named.isPresent() && stem.matches(".*\\.(nd)?jsonl?");
    return FirstLines.of(conf, file, longestLine(), () -> new Google2019Parser(table))
        .judge(promised, "a file of " + table.tableName());
  }

  private static Layout layoutOf(FlatHeader header, InputFile file) {
    header.check(file);
    return () -> new FlatParser(header);
  }

  @Override
  public boolean claims(List<String> head) {
    return FlatHeader.in(head).filter(FlatHeader::isDistinct).isPresent();
  }

  /** With their optional members left out, these two cannot be told apart. */
  private static boolean isOfJobs(Google2019Table table) {
    return table == Google2019Table.INSTANCE_EVENTS || table == Google2019Table.COLLECTION_EVENTS;
  }

  private Optional<Google2019Table> byMembers(InputFile file, Configuration conf)
      throws IOException {
    Set<String> seen = new HashSet<>();
    try (Lines lines = new Lines(conf, file, longestLine())) {
      while (lines.number() < LINES_LOOKED_AT && lines.next()) {
        String line = lines.line().toString();
        Stream.of("end_time", "instance_index", "collection_id", "machine_id", "type")
            .filter(member -> line.contains('"' + member + '"') && line.contains("{"))
            .forEach(seen::add);
      }
    }
    if (seen.contains("collection_id")) {
      return Optional.of(
          seen.contains("end_time")
              ? Google2019Table.INSTANCE_USAGE
              : seen.contains("instance_index")
                  ? Google2019Table.INSTANCE_EVENTS
                  : Google2019Table.COLLECTION_EVENTS);
    }
    return seen.containsAll(List.of("machine_id", "type"))
        ? Optional.of(Google2019Table.MACHINE_EVENTS)
        : Optional.empty();
  }

  @Override
  public boolean isShardName(String stem) {
    return SHARD.matcher(stem).matches();
  }

  @Override
  public Optional<Generator> generator() {
    return Optional.of(new Generator(GoogleGenerator.MOST_ROWS, Google2019Generator::new));
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    List<RowInput.Part> events =
        RowInput.partsOf(derivation.tables(), "instance_events", EVENT_COLUMNS);
    if (!events.isEmpty()) {
      derivation.run(
          derivation.job(
              TaskRuns.TABLE.name(), events, InstanceEvents.class, InstanceRunsReducer.class));
    }
    GoogleSeries.derive(
        derivation, "instance_usage", "instance_events", "collection_events", "machine_events");
  }
}
