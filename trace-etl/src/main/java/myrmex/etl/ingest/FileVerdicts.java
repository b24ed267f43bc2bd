package myrmex.etl.ingest;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/**
 * What some formats make of the start of one file.
 *
 * @param readers those that would read it
 * @param refusals the message of each that takes it for its own, but cannot read it
 * @param strangers why each of the others would skip it
 */
record FileVerdicts(
    InputFile file,
    Set<TraceFormat> readers,
    Map<TraceFormat, String> refusals,
    Map<TraceFormat, FormatReader.Unrelated> strangers) {

  static FileVerdicts of(
      InputFile file, List<TraceFormat> formats, ReadOptions options, Configuration conf)
      throws IOException {
    FileVerdicts verdicts =
        new FileVerdicts(
            file,
            EnumSet.noneOf(TraceFormat.class),
            new EnumMap<>(TraceFormat.class),
            new EnumMap<>(TraceFormat.class));
    for (TraceFormat format : formats) {
      try {
        if (Sources.recognize(file, format.reader(options), conf)
            instanceof FormatReader.Unrelated unrelated) {
          verdicts.strangers.put(format, unrelated);
        } else {
          verdicts.readers.add(format);
        }
      } catch (BadInputException e) {
        verdicts.refusals.put(format, String.valueOf(e.getMessage()));
      }
    }
    return verdicts;
  }

  /**
   * The formats that {@linkplain FormatReader#claims claim} a file. None does if the user maps or
   * leaves out columns, and so means it to be read as telemetry.
   */
  static List<TraceFormat> claimants(InputFile file, ReadOptions options, Configuration conf)
      throws IOException {
    if (!options.names().isEmpty() || !options.ignored().isEmpty()) {
      return List.of();
    }
    try {
      List<String> head = Lines.head(conf, file);
      return Arrays.stream(TraceFormat.values())
          .filter(format -> format.reader().claims(head))
          .toList();
    } catch (BadInputException e) {
      // A file that cannot be read is nobody's. Its fault is named when it is recognised.
      return List.of();
    }
  }

  /** The one format that refuses the file, if no other reads or refuses it. */
  Optional<TraceFormat> onlyRefuser() {
    return readers.isEmpty() && refusals.size() == 1
        ? refusals.keySet().stream().findFirst()
        : Optional.empty();
  }

  /** The refusal, or those of several formats if they differ. */
  String refusal() {
    if (refusals.values().stream().distinct().count() == 1) {
      return refusals.values().iterator().next();
    }
    return refusals.entrySet().stream()
        .map(entry -> "As %s: %s".formatted(entry.getKey(), entry.getValue().replace('\n', ' ')))
        .collect(Collectors.joining("\n"));
  }

  /** Why the file is skipped, if most formats give one reason, or some nearly read it. */
  Optional<String> nearCause() {
    return strangers.values().stream()
        .collect(Collectors.groupingBy(FormatReader.Unrelated::reason, Collectors.counting()))
        .entrySet()
        .stream()
        .filter(reason -> 2 * reason.getValue() > strangers.size())
        .map(Map.Entry::getKey)
        .findAny()
        .or(
            () ->
                strangers.entrySet().stream()
                    .filter(entry -> entry.getValue().near())
                    .map(entry -> "as %s, %s".formatted(entry.getKey(), entry.getValue().reason()))
                    .reduce((one, other) -> one + "; " + other));
  }
}
