package myrmex.queue.policy;

import myrmex.colony.order.FreeCores;

/** Keeps cores for one job from a time on. Others may start only if they do not take them then. */
final class Promise {
  /** Unless the promise is strict, a job may have this chance of breaking it. */
  private static final double RISK = 0.03;

  private static final int NOBODY = -1;

  private final int holder;
  private final FreeCores byRequests;
  private final FreeCores byForecasts = new FreeCores();
  private final double risk;

  private Promise(int holder, FreeCores byRequests, double risk) {
    this.holder = holder;
    this.byRequests = byRequests;
    this.risk = risk;
  }

  static Promise none(Cluster cluster) {
    FreeCores all = new FreeCores(cluster.freeCores());
    return new Promise(NOBODY, all, 0);
  }

  /** The cores are kept from so many seconds on, or from when the running jobs have freed them. */
  static Promise to(Job job, double inS, Cluster cluster, FreeCores forecast, boolean strict) {
    // With so many free, nothing that starts now can be in its way.
    long enough = job.cores() + cluster.freeCores();
    Promise promise =
        new Promise(job.number(), Outlook.byRequests(cluster, enough), strict ? 0 : RISK);
    promise.byRequests.promise(job.cores(), inS);
    promise.byForecasts.set(forecast);
    promise.byForecasts.promise(job.cores(), inS);
    return promise;
  }

  /** For a job that fits the cores which are free now. */
  boolean allows(Job job, RunForecast forecast) {
    return job.number() == holder
        || byRequests.fitsNow(job.cores(), job.requestS())
        || forecast.chanceOver(byForecasts.freeFor(job.cores())) < risk;
  }

  void started(Job job, double forecastS) {
    if (holder != NOBODY && job.number() != holder) {
      byRequests.take(job.cores(), job.requestS());
      byForecasts.take(job.cores(), forecastS);
    }
  }
}
