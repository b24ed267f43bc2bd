package myrmex.learning.advice;

import java.util.List;

/**
 * A node as the site defines it.
 *
 * @param fields those of its {@code NodeName} line besides its name and weight, as {@code
 *     Key=value}
 * @param weight the site's own, which outranks the advice
 */
public record SiteNode(String name, List<String> fields, long weight) {
  static final long DEFAULT_WEIGHT = 1;

  /** One of which only the name is known. */
  static SiteNode named(String name) {
    return new SiteNode(name, List.of(), DEFAULT_WEIGHT);
  }
}
