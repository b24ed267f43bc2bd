package myrmex.learning.thermal;

/**
 * The loads that decide a server's heat, each from 0 to 1.
 *
 * @param recent the server's load, smoothed over ten minutes
 * @param lasting the same over an hour
 * @param rack the mean load of its rack
 */
public record Loads(double now, double recent, double lasting, double rack) {
  static final int COUNT = 4;
  private static final double RECENT_SECONDS = 600;
  private static final double LASTING_SECONDS = 3600;

  /** The share of the way to the present load that each smoothed one goes in some time. */
  public record Pace(double recent, double lasting) {
    public static Pace over(double seconds) {
      return new Pace(
          -StrictMath.expm1(-seconds / RECENT_SECONDS),
          -StrictMath.expm1(-seconds / LASTING_SECONDS));
    }
  }

  /** After a long time at one load. */
  public static Loads settled(double load, double rack) {
    return new Loads(load, load, load, rack);
  }

  public Loads next(double load, double rackLoad, Pace pace) {
    return new Loads(
        load,
        recent + pace.recent() * (load - recent),
        lasting + pace.lasting() * (load - lasting),
        rackLoad);
  }
}
