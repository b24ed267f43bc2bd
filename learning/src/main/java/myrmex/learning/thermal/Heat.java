package myrmex.learning.thermal;

/** What a server draws, and how warm its CPU is. */
public record Heat(double powerW, double tempC) {}
