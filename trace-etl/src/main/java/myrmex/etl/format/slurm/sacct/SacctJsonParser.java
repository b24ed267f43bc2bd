package myrmex.etl.format.slurm.sacct;

import static myrmex.etl.format.slurm.sacct.SacctValues.either;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.etl.table.Row;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** Parses the jobs of {@code sacct --json}, by spelling their values as {@code sacct -P} does. */
final class SacctJsonParser extends SacctParser {
  private static final ObjectMapper JSON = new ObjectMapper();

  static final Set<String> JOBS = Set.of("/jobs");

  /** The jobs of {@code squeue --json} have none of these members. */
  private static final Pattern MEMBER =
      Pattern.compile("\"(allocation_nodes|association|submission)\":");

  private static final int START_BYTES = 1 << 16;

  /** Slurm's marks for no value, for infinity and for the partition's limit are from here on. */
  private static final double NO_VALUE = 0xFFFF_FFF0L;

  /** In a list of states, these flags say more than the state before them. */
  private static final List<String> FLAGS = List.of("REVOKED", "RESIZING", "REQUEUED");

  private static final Pattern MASK = Pattern.compile("0x([0-9a-fA-F]{1,1000001})");

  SacctJsonParser() {
    super(null);
  }

  /** Whether a JSON document is one that {@code sacct} wrote. */
  static boolean begins(Configuration conf, InputFile file) throws IOException {
    // Any other document would be read to its end in search of the jobs.
    String start = String.join("", Lines.head(conf, file));
    if (!start.contains("\"jobs\"") && !StringUtils.containsIgnoreCase(start, "slurm")) {
      return false;
    }
    try (Lines jobs = Lines.ofJson(conf, file, START_BYTES, JOBS)) {
      return jobs.next() && MEMBER.matcher(jobs.line().toString()).find();
    }
  }

  @Override
  protected Verdict parse(String line) throws BadLineException {
    JsonNode job;
    try {
      job = JSON.readTree(line);
    } catch (JsonProcessingException e) {
      throw new BadLineException("the job is not valid JSON");
    }
    if (!job.path("time").isObject()) {
      throw new BadLineException("the job has no member time");
    }
    String id = idOf(job);
    setCommon(
        job, id, job.path("state").has("current") ? job.at("/state/current") : job.path("state"));
    setJob(job);
    List<Row> rows = new ArrayList<>(List.of(fill().copy()));
    for (JsonNode step : job.path("steps")) {
      setCommon(step, id + "." + nameOf(step.at("/step/id"), rows.size() - 1), step.path("state"));
      values.set(SacctField.CLUSTER, text(job.path("cluster")));
      values.set(SacctField.JOB_NAME, text(step.at("/step/name")));
      values.set(SacctField.NODE_LIST, text(step.at("/nodes/range")));
      set(SacctField.TASKS, step.at("/tasks/count"));
      // What a step takes in, its memory too, is called requested.
      values.set(SacctField.TOTAL_USAGE, tres(step.at("/tres/requested/total")));
      rows.add(fill().copy());
    }
    rows.forEach(this::noted);
    return new ParsedRows(rows);
  }

  private void setCommon(JsonNode owner, String id, JsonNode state) {
    values.clear();
    values.set(SacctField.JOB_ID, id);
    values.set(SacctField.STATE, stateOf(state));
    JsonNode time = owner.path("time");
    set(SacctField.START, time.path("start"));
    set(SacctField.END, time.path("end"));
    set(SacctField.ELAPSED_RAW, time.path("elapsed"));
    values.set(SacctField.ALLOCATED_TRES, tres(owner.at("/tres/allocated")));
    long millis =
        Math.round(
            1000
                * either(
                    SacctValues.positive(cpuSeconds(time.path("total"))),
                    cpuSeconds(time.path("user")) + cpuSeconds(time.path("system"))));
    values.set(SacctField.TOTAL_CPU, "0:" + BigDecimal.valueOf(millis, 3).toPlainString());
    JsonNode exit = owner.path("exit_code");
    JsonNode signal = exit.path("signal");
    long signalId =
        (long) either(number(signal.has("id") ? signal.path("id") : signal.path("signal_id")), 0);
    double code = number(exit.path("return_code"));
    // Slurm 22.05 gives every job the code 0.
    if (signalId > 0 || code > 0 || (code == 0 && !stateOf(state).equals("FAILED"))) {
      values.set(SacctField.EXIT_CODE, (long) code + ":" + signalId);
    }
  }

  private void setJob(JsonNode job) {
    values.set(SacctField.CLUSTER, text(job.path("cluster")));
    values.set(
        SacctField.USER,
        StringUtils.defaultIfEmpty(text(job.path("user")), text(job.at("/association/user"))));
    values.set(SacctField.GROUP, text(job.path("group")));
    values.set(SacctField.ACCOUNT, text(job.path("account")));
    values.set(SacctField.PARTITION, text(job.path("partition")));
    values.set(SacctField.QOS, text(job.path("qos")));
    values.set(SacctField.JOB_NAME, text(job.path("name")));
    values.set(SacctField.NODE_LIST, text(job.path("nodes")));
    values.set(SacctField.REQUESTED_TRES, tres(job.at("/tres/requested")));
    set(SacctField.REQUESTED_CPUS, job.at("/required/CPUs"));
    set(SacctField.SUBMIT, job.at("/time/submission"));
    set(SacctField.ELIGIBLE, job.at("/time/eligible"));
    set(SacctField.TIME_LIMIT_RAW, job.at("/time/limit"));
  }

  private static String idOf(JsonNode job) {
    long array = (long) number(job.at("/array/job_id"));
    double task = number(job.at("/array/task_id"));
    String group = text(job.at("/array/task"));
    if (array > 0 && (task >= 0 || !group.isEmpty())) {
      return array + "_" + (task >= 0 ? Long.toString((long) task) : "[" + rangesOf(group) + "]");
    }
    long leader = (long) number(job.at("/het/job_id"));
    return leader > 0
        ? leader + "+" + (long) number(job.at("/het/job_offset"))
        : text(job.path("job_id"));
  }

  /** The database has a group's indices as a mask in hexadecimal. */
  private static String rangesOf(String group) {
    Matcher mask = MASK.matcher(group);
    if (!mask.matches()) {
      return StringUtils.strip(group, "[]");
    }
    String digits = mask.group(1);
    BitSet tasks = new BitSet();
    for (int bit = 0; bit < 4 * digits.length(); bit++) {
      int digit = Character.digit(digits.charAt(digits.length() - 1 - bit / 4), 16);
      tasks.set(bit, (digit >> (bit % 4) & 1) == 1);
    }
    StringJoiner ranges = new StringJoiner(",");
    for (int first = tasks.nextSetBit(0); first >= 0; ) {
      int end = tasks.nextClearBit(first);
      ranges.add(first + (end > first + 1 ? "-" + (end - 1) : ""));
      first = tasks.nextSetBit(end);
    }
    return ranges.toString();
  }

  /** Releases write {@code batch}, {@code 12.batch} or an object. */
  private static String nameOf(JsonNode id, int index) {
    String name = text(id.isObject() ? id.path("step_id") : id);
    return name.isEmpty() ? Integer.toString(index) : name.substring(name.lastIndexOf('.') + 1);
  }

  private static String stateOf(JsonNode state) {
    if (!state.isArray()) {
      return text(state);
    }
    List<String> words = new ArrayList<>();
    state.forEach(word -> words.add(text(word)));
    return FLAGS.stream().filter(words::contains).findFirst().orElse(text(state.path(0)));
  }

  private static String tres(JsonNode list) {
    StringJoiner entries = new StringJoiner(",");
    for (JsonNode entry : list) {
      String name = text(entry.path("name"));
      JsonNode count = entry.path("count");
      if (count.isIntegralNumber() && count.asLong() >= 0 && count.asLong() < 1L << 56) {
        entries.add(
            text(entry.path("type")) + (name.isEmpty() ? "" : "/" + name) + "=" + count.asLong());
      }
    }
    return entries.toString();
  }

  private static double cpuSeconds(JsonNode time) {
    return either(number(time.path("seconds")), 0)
        + either(number(time.path("microseconds")), 0) / 1e6;
  }

  private void set(SacctField field, JsonNode node) {
    double number = number(node);
    values.set(field, Double.isNaN(number) ? "" : Long.toString((long) number));
  }

  /** Later releases wrap a number in an object. */
  private static double number(JsonNode node) {
    if (node.isObject()) {
      boolean set = node.path("set").asBoolean(true) && !node.path("infinite").asBoolean();
      return set ? number(node.path("number")) : Double.NaN;
    }
    return node.isNumber() && node.asDouble() >= 0 && node.asDouble() < NO_VALUE
        ? node.asDouble()
        : Double.NaN;
  }

  private static String text(JsonNode node) {
    return node.isNull() ? "" : node.asText().replace('\0', ' ');
  }
}
