package myrmex.learning.thermal;

import java.io.Serializable;

/** A server's power and CPU temperature, or a coefficient for each of the two. */
public record ThermalState(double powerW, double tempC) implements Serializable {}
