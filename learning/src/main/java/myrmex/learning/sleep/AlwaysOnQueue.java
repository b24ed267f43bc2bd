package myrmex.learning.sleep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Works out when each job starts in a room that is always on, which no choice of servers changes.
 */
final class AlwaysOnQueue {
  private AlwaysOnQueue() {}

  /**
   * The jobs with their due times, numbered in that order. Those that start before the warm-up come
   * at its start, with what is left of them.
   *
   * @param arrivals numbered in order of arrival
   */
  static List<Job> schedule(List<Job> arrivals, int cores, int endS) {
    List<Job> due = new ArrayList<>();
    WaitingJobs waiting = new WaitingJobs();
    PriorityQueue<Job> running = new PriorityQueue<>(Comparator.comparingInt(AlwaysOnQueue::endS));
    int free = cores;
    int next = 0;
    while (true) {
      int nowS =
          Math.min(
              next < arrivals.size() ? arrivals.get(next).arrivalS() : endS,
              running.isEmpty() ? endS : endS(running.element()));
      if (nowS >= endS) {
        waiting.forEach(
            job -> due.add(new Job(due.size(), job.logged(), job.arrivalS(), endS, job.seconds())));
        return due;
      }
      while (!running.isEmpty() && endS(running.element()) == nowS) {
        free += running.remove().cores();
      }
      while (next < arrivals.size() && arrivals.get(next).arrivalS() == nowS) {
        waiting.add(arrivals.get(next++));
      }
      for (Job job; (job = waiting.next(free)) != null; free -= job.cores()) {
        running.add(new Job(job.number(), job.logged(), job.arrivalS(), nowS, job.seconds()));
        int fromS = Math.max(nowS, -Arrivals.WARM_UP_S);
        if (nowS + job.seconds() > fromS) {
          due.add(
              new Job(
                  due.size(), job.logged(), job.arrivalS(), fromS, nowS + job.seconds() - fromS));
        }
      }
    }
  }

  private static int endS(Job job) {
    return job.dueS() + job.seconds();
  }
}
