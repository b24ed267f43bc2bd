package myrmex.etl.format.slurm.sacct;

import static myrmex.etl.format.slurm.sacct.SacctField.ALLOCATED_TRES;
import static myrmex.etl.format.slurm.sacct.SacctField.CPUS;
import static myrmex.etl.format.slurm.sacct.SacctField.ELAPSED;
import static myrmex.etl.format.slurm.sacct.SacctField.ELAPSED_RAW;
import static myrmex.etl.format.slurm.sacct.SacctField.END;
import static myrmex.etl.format.slurm.sacct.SacctField.JOB_ID;
import static myrmex.etl.format.slurm.sacct.SacctField.JOB_ID_RAW;
import static myrmex.etl.format.slurm.sacct.SacctField.START;
import static myrmex.etl.format.slurm.sacct.SacctField.STATE;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import myrmex.etl.text.BadLineException;
import org.apache.commons.lang3.StringUtils;

/**
 * The columns of a dump, in order. Those of {@code sacct -p} end with an empty one.
 *
 * <p>Nothing is quoted, so a record may have more separators than columns. The surplus is then in
 * the free texts, and the shapes of the other values tell in which.
 */
record SacctColumns(List<SacctField> fields) implements Serializable {
  /** What Open XDMoD has {@code sacct} print, without a header: today, and in older releases. */
  static final List<SacctColumns> XDMOD =
      List.of(xdmod("partition qos", "reqtres alloctres"), xdmod("partition", "reqgres reqtres"));

  private static SacctColumns xdmod(String queue, String resources) {
    String names =
        "jobid jobidraw cluster %s account group gid user uid submit eligible start end elapsed exitcode state nnodes ncpus reqcpus reqmem %s timelimit nodelist jobname";
    return of(names.formatted(queue, resources).split(" ", -1));
  }

  static SacctColumns of(String... names) {
    return new SacctColumns(Arrays.stream(names).map(SacctField::named).toList());
  }

  /** Empty unless the line is a header. */
  static Optional<SacctColumns> ofHeader(String line) {
    if (line.indexOf('|') <= 0 || StringUtils.containsAny(line, "0123456789")) {
      return Optional.empty();
    }
    return Optional.of(of(split(line))).filter(columns -> columns.known() >= 2);
  }

  /** A line without the padding or the quotes of a spreadsheet that took it for CSV. */
  static String unwrapped(String line) {
    String bare = StringUtils.stripEnd(StringUtils.stripStart(line, "\ufeff"), ",;\t");
    boolean quoted =
        bare.startsWith("\"") && bare.endsWith("\"") && bare.contains("|") && !bare.contains("|\"");
    return quoted ? bare.substring(1, bare.length() - 1).replace("\"\"", "\"") : bare;
  }

  static String[] split(String record) {
    String[] parts = new String[StringUtils.countMatches(record, '|') + 1];
    int from = 0;
    for (int i = 0; i < parts.length - 1; i++) {
      int to = record.indexOf('|', from);
      parts[i] = record.substring(from, to);
      from = to + 1;
    }
    parts[parts.length - 1] = record.substring(from);
    return parts;
  }

  /** How many have a name that {@code sacct} prints. */
  long known() {
    return fields.stream().filter(field -> field != SacctField.OTHER).count();
  }

  boolean hasId() {
    return has(JOB_ID, JOB_ID_RAW);
  }

  boolean hasFreeText() {
    return fields.stream().anyMatch(SacctField::isFree);
  }

  private boolean has(SacctField... any) {
    return Arrays.stream(any).anyMatch(fields::contains);
  }

  /** The columns without which there are no runs, and that are not here. */
  List<SacctField> missing() {
    boolean elapsed = has(ELAPSED, ELAPSED_RAW);
    List<SacctField> missing = new ArrayList<>();
    if (!hasId()) {
      missing.add(JOB_ID);
    }
    if (!has(START) && !(has(END) && elapsed)) {
      missing.add(START);
    }
    if (!has(END) && !(has(START) && elapsed)) {
      missing.add(END);
    }
    if (!has(STATE)) {
      missing.add(STATE);
    }
    if (!has(CPUS, ALLOCATED_TRES)) {
      missing.add(CPUS);
    }
    return missing;
  }

  /** Whether the text is a whole record, going by the shapes of its values. */
  boolean fit(String record) {
    String[] parts = split(record);
    return parts.length >= fields.size() && starts(parts, true).isPresent();
  }

  /** Whether the text begins as a record does, with an id and at least one more value. */
  boolean begin(String line) {
    String[] parts = split(line);
    for (int i = 0; i < Math.min(parts.length - 1, fields.size()) && !fields.get(i).isFree(); i++) {
      if (!fields.get(i).accepts(parts[i])) {
        return false;
      }
    }
    return parts.length > 1 && startWithId();
  }

  boolean startWithId() {
    return fields.get(0) == JOB_ID || fields.get(0) == JOB_ID_RAW;
  }

  /** Gives each column its text. */
  void read(String record, SacctValues values) throws BadLineException {
    String[] parts = split(record);
    if (parts.length != fields.size()) {
      parts = rejoined(parts);
    }
    values.clear();
    for (int i = 0; i < parts.length; i++) {
      values.set(fields.get(i), parts[i]);
    }
  }

  private String[] rejoined(String[] parts) throws BadLineException {
    Optional<int[]> early = parts.length < fields.size() ? Optional.empty() : starts(parts, true);
    if (early.isEmpty()) {
      throw new BadLineException(
          "the line has %d fields, and the dump %d columns".formatted(parts.length, fields.size()));
    }
    int[] late = starts(parts, false).orElseThrow();
    String[] joined = new String[fields.size()];
    for (int i = 0; i < joined.length; i++) {
      SacctField field = fields.get(i);
      joined[i] = join(parts, late[i], late[i + 1]);
      if (!field.isFree()
          && field != SacctField.OTHER
          && !joined[i].equals(parts[early.get()[i]])) {
        throw new BadLineException(
            "a | in a name leaves open which field is %s; put the free texts last"
                .formatted(field));
      }
    }
    return joined;
  }

  private static String join(String[] parts, int from, int to) {
    return String.join("|", Arrays.asList(parts).subList(from, to));
  }

  /**
   * The part with which each column starts, and then the number of parts.
   *
   * @param earliest whether the surplus goes to the last free text that can take it, or the first
   */
  private Optional<int[]> starts(String[] parts, boolean earliest) {
    int surplus = parts.length - fields.size();
    // For each column, the shifts with which it and all later ones fit.
    BitSet[] shifts = new BitSet[fields.size() + 1];
    shifts[fields.size()] = new BitSet();
    shifts[fields.size()].set(surplus);
    for (int i = fields.size() - 1; i >= 0; i--) {
      shifts[i] = (BitSet) shifts[i + 1].clone();
      if (fields.get(i).isFree()) {
        shifts[i].set(0, shifts[i].length());
      }
      for (int by = shifts[i].nextSetBit(0); by >= 0; by = shifts[i].nextSetBit(by + 1)) {
        // A folder that was anonymised is no path, and need not be one if there is no doubt.
        boolean unchecked = surplus == 0 && fields.get(i).isFree();
        shifts[i].set(by, unchecked || fields.get(i).accepts(parts[i + by]));
      }
    }
    if (!shifts[0].get(0)) {
      return Optional.empty();
    }
    int[] starts = new int[fields.size() + 1];
    int by = 0;
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).isFree()) {
        by = earliest ? shifts[i + 1].nextSetBit(by) : shifts[i + 1].length() - 1;
      }
      starts[i + 1] = i + 1 + by;
    }
    return Optional.of(starts);
  }
}
