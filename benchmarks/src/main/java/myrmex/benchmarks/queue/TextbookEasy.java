package myrmex.benchmarks.queue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/** EASY with a shadow time and extra cores, straight from an SWF log. It shares no code. */
final class TextbookEasy {
  private record Job(long submit, long run, int cores, long request) {}

  private record Running(long end, long expectedEnd, int cores) {}

  private final List<Job> waiting = new ArrayList<>();
  private final List<Running> running = new ArrayList<>();
  private int free;
  private double slowdown;

  private TextbookEasy(int cores) {
    free = cores;
  }

  /** The arguments are the log, the cores and the output folder. */
  public static void main(String[] args) throws IOException {
    List<Job> jobs = new ArrayList<>();
    SwfLines.scan(
        Path.of(args[0]),
        fields ->
            jobs.add(
                new Job(
                    Long.parseLong(fields[SwfLines.SUBMIT]),
                    Long.parseLong(fields[SwfLines.RUN]),
                    Integer.parseInt(fields[SwfLines.CORES]),
                    Long.parseLong(fields[SwfLines.REQUEST]))));
    jobs.removeIf(job -> job.run() < 0 || job.cores() < 1);
    jobs.sort(Comparator.comparingLong(Job::submit));
    TextbookEasy easy = new TextbookEasy(Integer.parseInt(args[1]));
    easy.replay(jobs);
    Files.writeString(
        Path.of(args[2], "summary.json"),
        "{\"mean_bounded_slowdown\": %s}".formatted(easy.slowdown / jobs.size()));
  }

  private void replay(List<Job> jobs) {
    for (int next = 0; next < jobs.size() || !waiting.isEmpty(); ) {
      long now = next < jobs.size() ? jobs.get(next).submit() : Long.MAX_VALUE;
      for (Running own : running) {
        now = Math.min(now, own.end());
      }
      for (Iterator<Running> each = running.iterator(); each.hasNext(); ) {
        Running own = each.next();
        if (own.end() == now) {
          free += own.cores();
          each.remove();
        }
      }
      while (next < jobs.size() && jobs.get(next).submit() == now) {
        waiting.add(jobs.get(next++));
      }
      schedule(now);
    }
  }

  private void schedule(long now) {
    while (!waiting.isEmpty() && waiting.get(0).cores() <= free) {
      start(waiting.remove(0), now);
    }
    if (waiting.isEmpty()) {
      return;
    }
    running.sort(Comparator.comparingLong(Running::expectedEnd));
    long shadow = now;
    int extra = free - waiting.get(0).cores();
    for (Running own : running) {
      long end = Math.max(now + 1, own.expectedEnd());
      if (extra < 0 || end == shadow) {
        shadow = end;
        extra += own.cores();
      }
    }
    for (Iterator<Job> each = waiting.iterator(); each.hasNext(); ) {
      Job job = each.next();
      boolean endsInTime = now + job.request() <= shadow;
      if (job.cores() <= free && (endsInTime || job.cores() <= extra)) {
        extra -= endsInTime ? 0 : job.cores();
        each.remove();
        start(job, now);
      }
    }
  }

  private void start(Job job, long now) {
    free -= job.cores();
    running.add(new Running(now + job.run(), now + job.request(), job.cores()));
    slowdown += Math.max(1, (now - job.submit() + job.run()) / (double) Math.max(10, job.run()));
  }
}
