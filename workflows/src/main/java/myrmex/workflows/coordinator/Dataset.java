package myrmex.workflows.coordinator;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.xml.XmlElement;

/** A path that a coordinator expects for each time of a recurrence. */
record Dataset(XmlElement element, Recurrence recurrence) {
  private static final int MOST_INSTANCES = 10_000;
  private static final Map<String, String> FIELDS =
      Map.of("YEAR", "uuuu", "MONTH", "MM", "DAY", "dd", "HOUR", "HH", "MINUTE", "mm");

  /** The variables of a template, which Oozie takes from UTC whatever the dataset's zone. */
  static Map<String, String> fieldsOf(Instant time) {
    Map<String, String> fields = new HashMap<>(FIELDS);
    fields.replaceAll(
        (name, pattern) ->
            DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time.atZone(ZoneOffset.UTC)));
    return fields;
  }

  /**
   * The times that a {@code data-in} or {@code data-out} names, without any before the first
   * instance. A range has its latest first, as in Oozie.
   */
  List<Instant> instancesOf(XmlElement event, Expressions expressions) {
    Function<XmlElement, Instant> time =
        instance -> Recurrence.timeIn(instance, instance.text(), expressions);
    if (event.find("start-instance").isEmpty()) {
      return event.all("instance").stream()
          .map(time)
          .filter(instance -> recurrence.numberAt(instance) >= 0)
          .toList();
    }
    Instant from = time.apply(event.child("start-instance"));
    Instant to = time.apply(event.child("end-instance"));
    long first = recurrence.numberAt(from.minusSeconds(1)) + 1;
    long last = recurrence.numberAt(to);
    if (from.isAfter(to) || last - first >= MOST_INSTANCES) {
      throw event.fault("the range must run forward, over at most 10,000 instances.");
    }
    return LongStream.iterate(last, number -> number >= Math.max(0, first), number -> number - 1)
        .mapToObj(number -> recurrence.at(number).toInstant())
        .toList();
  }

  /** The path whose presence shows that an instance is complete. */
  String doneFlagOf(String uri, Expressions expressions) {
    String flag =
        element
            .find("done-flag")
            .map(given -> expressions.resolve(given).text())
            .orElse("_SUCCESS");
    return flag.isEmpty() ? uri : uri + "/" + flag;
  }
}
