package myrmex.learning.sleep;

import java.util.ArrayList;
import java.util.List;

/** A job that has been given servers. It starts when the last of them is ready. */
public final class Run {
  /** The cores that a run holds on one server. */
  public record Part(Run run, int server, int cores) {}

  private final Job job;
  private final List<Part> parts = new ArrayList<>(2);
  private int startS;
  private int coresLeft;
  private double utilisation;

  public Run(Job job, int allocatedS) {
    this.job = job;
    this.startS = allocatedS;
    this.coresLeft = job.cores();
  }

  public Job job() {
    return job;
  }

  public List<Part> parts() {
    return parts;
  }

  /** By the servers that it has so far. */
  public int startS() {
    return startS;
  }

  public int endS() {
    return startS + job.seconds();
  }

  /** Those that have no server yet. */
  public int coresLeft() {
    return coresLeft;
  }

  /** 0 until it starts. */
  public double utilisation() {
    return utilisation;
  }

  void setUtilisation(double measured) {
    utilisation = measured;
  }

  Part add(int server, int cores, int readyS) {
    Part part = new Part(this, server, cores);
    parts.add(part);
    coresLeft -= cores;
    startS = Math.max(startS, readyS);
    return part;
  }
}
