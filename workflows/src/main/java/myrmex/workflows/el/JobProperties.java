package myrmex.workflows.el;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.Dialect;
import myrmex.workflows.xml.Tag;
import org.apache.commons.io.input.XmlStreamReader;
import org.apache.hadoop.conf.Configuration;

/**
 * The variables of an application. A value may refer to another as {@code ${name}}, as in Hadoop.
 */
public final class JobProperties {
  public static final JobProperties NONE = new JobProperties(Map.of());

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}$ ]+}");
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|'[^']*'");

  private final Map<String, String> written;
  private final Configuration substituting = new Configuration(false);

  private JobProperties(Map<String, String> written) {
    this.written = written;
    written.forEach(substituting::set);
  }

  /** A Java properties file in UTF-8, or Hadoop's XML if its name ends in {@code .xml}. */
  public static JobProperties read(AppFile file) throws IOException {
    if (file.name().endsWith(".xml")) {
      return NONE.with(file.xml(Dialect.CONFIGURATION).properties());
    }
    Properties typed = new Properties();
    try (Reader in = XmlStreamReader.builder().setByteArray(file.bytes()).setCharset(UTF_8).get()) {
      typed.load(in);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          file.name() + " has a backslash before a u; write a backslash twice.", e);
    }
    if (typed.toString().matches("(?s).*[\\x{FFFD}\\x00].*")) {
      throw new BadInputException(file.name() + " is not UTF-8; save it as that.");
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
    Map<String, String> all = new HashMap<>(written);
    all.putAll(changes);
    return new JobProperties(all);
  }

  /** These properties, and those of {@code defaults} that they lack. */
  public JobProperties over(JobProperties defaults) {
    return defaults.with(written);
  }

  /** Adds the defaults in an application's {@code parameters}, and insists on the others there. */
  public JobProperties forParametersOf(Tag app) {
    JobProperties all =
        over(NONE.with(app.find("parameters").map(Tag::properties).orElse(Map.of())));
    for (Tag parameter : app.under("parameters", "property", "name")) {
      if (!all.written.containsKey(parameter.text())) {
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
    if (!written.containsKey(name)) {
      return Optional.empty();
    }
    String value;
    try {
      value = substituting.get(name);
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
