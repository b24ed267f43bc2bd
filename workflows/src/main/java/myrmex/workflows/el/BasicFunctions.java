package myrmex.workflows.el;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Oozie's functions without a prefix. */
final class BasicFunctions {
  private BasicFunctions() {}

  static @Nullable Object firstNotNull(@Nullable Object first, @Nullable Object second) {
    return first != null ? first : second;
  }

  static String concat(String first, String second) {
    return first + second;
  }

  static String replaceAll(String text, String regex, String replacement) {
    return text.replaceAll(regex, replacement);
  }

  static String appendAll(String text, String suffix, String delimiter) {
    return Arrays.stream(text.split(Pattern.quote(delimiter), 0))
        .map(part -> part + suffix)
        .collect(Collectors.joining(delimiter));
  }

  static String trim(String text) {
    return text.strip();
  }

  static String urlEncode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  static String timestamp() {
    return OozieTime.format(Instant.now());
  }
}
