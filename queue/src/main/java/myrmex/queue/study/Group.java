package myrmex.queue.study;

import java.io.Serializable;
import java.util.Locale;

/** The jobs of a size class, a queue or a user. */
public record Group(By by, String name) implements Serializable {
  /** What they have in common. */
  public enum By {
    SIZE,
    QUEUE,
    USER;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
