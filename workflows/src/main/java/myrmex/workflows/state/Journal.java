package myrmex.workflows.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.CharConversionException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import myrmex.workflows.xml.AppFile;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An append-only log of one run's steps, each in a numbered file that is written atomically. A step
 * replaces earlier ones of the same name.
 */
public final class Journal {
  /** The stored names of two steps that describe the run itself. No node can have them. */
  private static final String HEADER = ":begun";

  private static final String OVERALL = ":whole";

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  private final FileSystem fs;
  private final Path folder;
  private final Map<String, Step> latest = new LinkedHashMap<>();
  private int files;

  Journal(FileSystem fs, Path folder) throws IOException {
    this.fs = fs;
    this.folder = folder;
    int present =
        fs.exists(folder)
            ? fs.listStatus(folder, file -> file.getName().matches("[0-9]+\\.json")).length
            : 0;
    while (files < present) {
      remember(read(nextFile()));
    }
  }

  private Path nextFile() {
    return new Path(folder, String.format(Locale.ROOT, "%06d.json", files + 1));
  }

  private Step read(Path file) throws IOException {
    String damaged =
        AppFile.nameOf(file)
            + " is missing or damaged. Copy it again, or start afresh with another --out.";
    try (InputStream in = fs.open(file)) {
      JsonNode stored = JSON.readTree(in);
      if (!stored.path("format_version").isInt() || !stored.path("step").isObject()) {
        throw new BadInputException(damaged);
      }
      FormatVersion.WORKFLOW_STATE.requireReadable(
          AppFile.nameOf(file), stored.path("format_version").intValue());
      return JSON.treeToValue(stored.get("step"), Step.class);
    } catch (JacksonException | CharConversionException | FileNotFoundException e) {
      throw new BadInputException(damaged, e);
    }
  }

  private void remember(Step step) {
    latest.remove(step.name());
    latest.put(step.name(), step);
    files++;
  }

  /** Returns once the step is on disk. */
  public synchronized void record(Step step) throws IOException {
    Path draft = new Path(folder, "draft");
    try (FSDataOutputStream out = fs.create(draft)) {
      out.write(
          JSON.writeValueAsBytes(
              JSON.createObjectNode()
                  .put("format_version", FormatVersion.WORKFLOW_STATE.current())
                  .putPOJO("step", step)));
      out.hsync();
    }
    if (!fs.rename(draft, nextFile())) {
      throw new IOException("cannot write " + AppFile.nameOf(nextFile()));
    }
    remember(step);
  }

  /** Claims a new journal for an application, and refuses one that another has claimed. */
  public void begin(String kind, String application, Instant now) throws IOException {
    if (find(HEADER).isEmpty()) {
      record(Step.of(HEADER, kind, Status.OK, now).withOutcome(0, application));
    }
    Step header = find(HEADER).orElseThrow();
    if (!header.kind().equals(kind) || !header.detail().equals(application)) {
      throw new BadInputException(
          "%s holds a run of the %s %s. Choose another --out for the %s %s."
              .formatted(
                  AppFile.nameOf(folder),
                  header.kind(),
                  BadInputException.quote(header.detail()),
                  kind,
                  BadInputException.quote(application)));
    }
  }

  /** The first step. It has the run's kind and start, and the application's name as its detail. */
  public Optional<Step> header() {
    return find(HEADER);
  }

  /** The status of the run as a whole. */
  public Step overall() {
    return find(OVERALL).orElse(Step.of(OVERALL, "", Status.RUNNING, Instant.EPOCH));
  }

  /** Records the overall status, if it has changed. */
  public void recordOverall(Status status, int exitCode, String detail) throws IOException {
    Step known = overall();
    if (known.status() != status
        || known.exitCode() != exitCode
        || !known.detail().equals(detail)) {
      record(Step.of(OVERALL, "", status, Instant.now()).withOutcome(exitCode, detail));
    }
  }

  public synchronized Optional<Step> find(String name) {
    return Optional.ofNullable(latest.get(name));
  }

  /** The latest step of each name, with the oldest first. */
  public synchronized List<Step> steps() {
    return latest.values().stream().filter(step -> !step.name().startsWith(":")).toList();
  }

  /** The actions by name, each sub-workflow followed by its own as {@code outer/inner}. */
  public Map<String, Step> actions() throws IOException {
    Map<String, Step> actions = new LinkedHashMap<>();
    for (Step step : steps()) {
      if (!step.kind().equals("decision")) {
        actions.put(step.name(), step);
      }
      if (step.kind().equals("sub-workflow")) {
        child(step.name())
            .actions()
            .forEach((name, inner) -> actions.put(step.name() + "/" + name, inner));
      }
    }
    return actions;
  }

  /** The journal of a sub-workflow, or of one of a coordinator's runs. */
  public Journal child(String name) throws IOException {
    return new Journal(fs, new Path(folder, name.replace(":", "")));
  }

  /** Keeps what an action printed in its latest attempt. */
  public void saveLog(String action, byte[] log) throws IOException {
    try (OutputStream out = fs.create(new Path(folder, action + ".log"))) {
      out.write(log);
    }
  }

  /** The same for every runner that continues this run, and different for any other run. */
  public String id() {
    return UUID.nameUUIDFromBytes((folder + header().map(Step::time).orElse("")).getBytes(UTF_8))
        .toString();
  }
}
