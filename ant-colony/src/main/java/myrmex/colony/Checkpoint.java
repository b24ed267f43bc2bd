package myrmex.colony;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import myrmex.colony.makespan.Snapshot;
import myrmex.colony.rounds.TimelineSearch;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/** A search after a finished round: all that it takes to go on from there. */
public final class Checkpoint {
  /** Of the problem or the workload, and of what is asked. */
  final long fingerprint;

  /** Of a search for an assignment. Exactly one of this and the next is there. */
  final @Nullable Snapshot snapshot;

  /** Of a search for a timeline. */
  final TimelineSearch.@Nullable State state;

  Checkpoint(long fingerprint, Snapshot snapshot) {
    this.fingerprint = fingerprint;
    this.snapshot = snapshot;
    this.state = null;
  }

  Checkpoint(long fingerprint, TimelineSearch.State state) {
    this.fingerprint = fingerprint;
    this.snapshot = null;
    this.state = state;
  }

  Snapshot snapshotFor(long expected) {
    if (snapshot == null || fingerprint != expected) {
      throw foreign();
    }
    return snapshot;
  }

  TimelineSearch.State stateFor(long expected) {
    if (state == null || fingerprint != expected) {
      throw foreign();
    }
    return state;
  }

  private static BadInputException foreign() {
    return new BadInputException(
        "the checkpoint is of other tasks, machines or another deadline; start the search again.");
  }

  /** A hash of all that decides which timelines are valid and what they are worth. */
  static long fingerprint(Workload workload, Goal goal) {
    Problem problem = workload.problem();
    Requests requests = workload.requests();
    long hash = mix(fingerprint(problem, goal.deadline()), goal.billingPeriod());
    hash = mix(hash, goal.objective().name().hashCode());
    for (int type = 0; type < problem.types(); type++) {
      hash = mix(mix(hash, requests.cpuOfType(type)), requests.memoryOfType(type));
      hash = mix(hash, workload.bandwidth(type));
    }
    for (int machine = 0; machine < workload.machines(); machine++) {
      hash = mix(hash, workload.opens(machine));
    }
    for (int task = 0; task < workload.tasks(); task++) {
      hash = mix(hash, requests.takesWholeMachine(task) ? -1 : requests.cpu(task, 0));
      hash = mix(mix(hash, requests.memory(task, 0)), workload.release(task));
      int[] parents = workload.parents(task);
      for (int place = 0; place < parents.length; place++) {
        hash = mix(mix(hash, parents[place]), workload.data(task, place));
      }
    }
    return hash;
  }

  /** A hash of every time and price, the same in every release. */
  static long fingerprint(Problem problem, double deadline) {
    long hash = mix(Double.doubleToLongBits(deadline), (double) problem.tasks());
    for (int machine = 0; machine < problem.machines(); machine++) {
      hash = mix(mix(hash, problem.typeOf(machine)), problem.price(machine));
    }
    for (int task = 0; task < problem.tasks(); task++) {
      for (int type = 0; type < problem.types(); type++) {
        hash = mix(hash, problem.timeOnType(task, type));
      }
    }
    return hash;
  }

  private static long mix(long hash, double value) {
    return Long.rotateLeft((hash ^ Double.doubleToLongBits(value)) * 0x9E3779B97F4A7C15L, 29);
  }

  /** How many rounds had finished. */
  public int rounds() {
    return snapshot != null ? snapshot.progress().rounds() : requireNonNull(state).rounds();
  }

  /** Whether it is of a {@link Problem}, or of a workload that is no more than one. */
  public boolean isOfAssignment() {
    return snapshot != null;
  }

  /** Writes the checkpoint in a format that later releases read. The stream stays open. */
  public void writeTo(OutputStream stream) throws IOException {
    CheckpointFormat.write(this, stream);
  }

  /**
   * Reads what {@link #writeTo} wrote.
   *
   * @param file how messages name the input
   */
  public static Checkpoint readFrom(InputStream stream, String file) throws IOException {
    return CheckpointFormat.read(stream, file);
  }
}
