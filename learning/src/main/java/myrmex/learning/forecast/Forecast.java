package myrmex.learning.forecast;

import java.io.Serializable;

/** What is expected of a curve so many steps after its last known point, with an interval. */
public record Forecast(long time, int horizon, double value, double lower, double upper)
    implements Serializable {}
