package myrmex.grid.resources;

import java.io.Serializable;

/** From this second on, a resource has this speed. At speed 0 it is absent. */
public record Step(double time, double speed) implements Serializable {}
