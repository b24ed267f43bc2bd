package myrmex.learning.plan;

/**
 * The run of a part, as it is expected or as it turned out.
 *
 * @param load what it adds to its server's
 * @param offsetC the supply's mean offset while it runs
 * @param fullness the mean share of the servers that hold a job meanwhile
 */
public record Prospect(double seconds, double load, double offsetC, double fullness) {}
