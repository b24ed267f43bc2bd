package myrmex.queue;

/** The jobs of 1 core, of 2 to 4, of 5 to 16, and so on. */
public record SizeClass(long mostCores) {
  public static SizeClass of(long cores) {
    int power = (Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, cores) - 1) + 1) / 2;
    return new SizeClass(1L << (2 * power));
  }

  @Override
  public String toString() {
    return mostCores == 1 ? "1 core" : (mostCores / 4 + 1) + " to " + mostCores + " cores";
  }
}
