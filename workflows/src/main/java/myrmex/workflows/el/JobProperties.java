package myrmex.workflows.el;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.DocumentType;
import myrmex.workflows.xml.XmlElement;
import org.apache.hadoop.conf.Configuration;

/**
 * The variables of an application. A value may refer to another as {@code ${name}}, as in Hadoop.
 */
public final class JobProperties {
  public static final JobProperties NONE = new JobProperties(Map.of());

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}$ ]+}");
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|'[^']*'");

  private final Map<String, String> raw;
  private final Configuration interpolator = new Configuration(false);

  private JobProperties(Map<String, String> raw) {
    this.raw = raw;
    raw.forEach(interpolator::set);
  }

  /** A Java properties file, or Hadoop's XML if its name ends in {@code .xml}. */
  public static JobProperties read(AppFile file) throws IOException {
    if (file.name().endsWith(".xml")) {
      return NONE.with(file.xml(DocumentType.CONFIGURATION).properties());
    }
    Properties typed = new Properties();
    try (Reader in = UserText.reader(new ByteArrayInputStream(file.bytes()))) {
      typed.load(in);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          file.name() + " has a backslash before a u; write a backslash twice.", e);
    }
    if (UserText.isGarbled(typed.toString())) {
      throw new BadInputException(file.name() + " " + UserText.NOT_UTF_8);
    }
    for (String name : typed.stringPropertyNames()) {
      if (QUOTED.matcher(typed.getProperty(name).strip()).matches()) {
        throw new BadInputException(
            "%s has %s in quotes, which would be part of its value. Remove them, or give it with -D."
                .formatted(file.name(), name));
      }
    }
    return NONE.with(
        typed.stringPropertyNames().stream()
            .collect(Collectors.toMap(name -> name, name -> typed.getProperty(name).strip())));
  }

  /** These properties, of which {@code changes} replaces some. */
  public JobProperties with(Map<String, String> changes) {
    Map<String, String> all = new HashMap<>(raw);
    all.putAll(changes);
    return new JobProperties(all);
  }

  /** These properties, and those of {@code defaults} that they lack. */
  public JobProperties withDefaults(JobProperties defaults) {
    return defaults.with(raw);
  }

  /**
   * Adds the defaults in an application's {@code parameters}, and requires each parameter without a
   * default to be set.
   */
  public JobProperties withParametersOf(XmlElement app) {
    JobProperties all =
        withDefaults(
            NONE.with(app.find("parameters").map(XmlElement::properties).orElse(Map.of())));
    for (XmlElement parameter : app.under("parameters", "property", "name")) {
      if (!all.raw.containsKey(parameter.text())) {
        throw parameter.fault(notSet(parameter.text()));
      }
    }
    return all;
  }

  static String notSet(String name) {
    return "the variable %s is not set. Give it in job.properties, or with -D %s=VALUE."
        .formatted(name, name);
  }

  public Optional<String> get(String name) {
    if (!raw.containsKey(name)) {
      return Optional.empty();
    }
    String value;
    try {
      value = interpolator.get(name);
    } catch (IllegalStateException e) {
      throw new BadInputException(
          "the property " + name + " refers to itself, or through more than 20 others.", e);
    }
    Matcher open = REFERENCE.matcher(value);
    if (open.find()) {
      throw new BadInputException(
          "the property %s refers to %s, which is not set.".formatted(name, open.group()));
    }
    return Optional.of(value);
  }
}
