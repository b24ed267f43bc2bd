package myrmex.queue.study;

import java.io.Serializable;
import java.util.Optional;
import myrmex.queue.replay.Replay;
import org.jspecify.annotations.Nullable;

/** What a trial gave. */
public final class Outcome implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Trial trial;
  private final Score score;
  private final double @Nullable [] waits;

  private Outcome(Trial trial, Score score, double @Nullable [] waits) {
    this.trial = trial;
    this.score = score;
    this.waits = waits;
  }

  /** Only the trial that is {@code detailed} returns every wait. */
  record Scoring(@Nullable Trial detailed) implements Trials.Measure<Outcome> {
    @Override
    public Outcome of(Scorer scorer, Trial trial, Replay replay, double[] waits) {
      return new Outcome(
          trial,
          scorer.replayed(replay.submits(), waits, trial.load(), trial.cores()),
          trial.equals(detailed) ? waits : null);
    }
  }

  public Trial trial() {
    return trial;
  }

  public Score score() {
    return score;
  }

  public QueueFigures figures() {
    return score.all();
  }

  /** A larger size takes every job that a smaller one does, so their numbers tell. */
  public boolean hasSameJobsAs(Outcome other) {
    return figures().jobs() == other.figures().jobs();
  }

  /**
   * That of each job, if this is its study's only size and policy; NaN for one that is too large.
   */
  public Optional<double[]> waits() {
    return Optional.ofNullable(waits);
  }
}
