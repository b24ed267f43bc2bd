package myrmex.colony.rental;

import java.io.Serializable;
import myrmex.colony.Timeline;

/** A timeline with its two figures. */
public record Plan(Timeline timeline, double makespan, double cost) implements Serializable {}
