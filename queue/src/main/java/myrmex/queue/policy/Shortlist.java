package myrmex.queue.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import myrmex.colony.order.Claim;

/** Chooses the jobs that the search orders: those of the highest merit. */
final class Shortlist {
  private static final int MOST_PLANNED = 48;
  private static final int MOST_OF_A_BATCH = 12;

  record Candidate(Job job, Batch batch, Claim claim, double merit) {}

  final List<Candidate> planned = new ArrayList<>();

  /** The next job of each batch that is not planned whole. They may fill the plan's gaps. */
  final List<Candidate> fillers = new ArrayList<>();

  private final List<Candidate> firsts = new ArrayList<>();
  private final Patience patience;
  private double queueUrgency;

  Shortlist(Batches batches, Patience patience) {
    this.patience = patience;
    for (Batch batch : batches.all()) {
      Candidate first = candidate(batch.jobs.first(), batch);
      queueUrgency += batch.jobs.size() * first.claim().urgency();
      firsts.add(first);
    }
    firsts.sort((a, b) -> Double.compare(b.merit(), a.merit()));
  }

  /** Of all the waiting jobs together. */
  double queueUrgency() {
    return queueUrgency;
  }

  /**
   * Fills the two lists.
   *
   * @param takesPart asked of the first job of a batch
   * @param placed the jobs that need no plan
   */
  void choose(Predicate<Candidate> takesPart, Predicate<Job> placed) {
    for (Candidate first : firsts) {
      if (planned.size() == MOST_PLANNED) {
        fillers.add(first);
      } else if (takesPart.test(first)) {
        addFrom(first.batch(), placed);
      }
    }
  }

  private void addFrom(Batch batch, Predicate<Job> placed) {
    int room = Math.min(MOST_OF_A_BATCH, MOST_PLANNED - planned.size());
    for (Job job : batch.jobs) {
      if (room-- == 0) {
        fillers.add(candidate(job, batch));
        return;
      }
      if (!placed.test(job)) {
        planned.add(candidate(job, batch));
      }
    }
  }

  private Candidate candidate(Job job, Batch batch) {
    Claim claim = batch.claimOf(job, patience);
    return new Candidate(job, batch, claim, claim.merit());
  }
}
