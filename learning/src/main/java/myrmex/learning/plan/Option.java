package myrmex.learning.plan;

import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Servers;

/**
 * A server that a part of a job could go to.
 *
 * @param load that of the jobs which it holds
 * @param heldS for how much longer they keep it in use
 * @param leftShare the share of its cores that would still be free
 */
public record Option(int server, boolean empty, double load, double heldS, double leftShare) {
  /** As a policy knows it. A job that has outrun its expected length is given half its age more. */
  public static Option expected(Servers servers, int server, int cores) {
    double busyCores = 0;
    double heldS = 0;
    for (Run.Part part : servers.parts(server)) {
      Run run = part.run();
      double ageS = servers.nowS() - run.startS();
      busyCores += part.cores() * (ageS > 0 ? run.utilisation() : run.job().expectedUtilisation());
      heldS = Math.max(heldS, Math.max(run.job().logged().expectedS() - ageS, ageS / 2));
    }
    return of(servers, server, cores, busyCores, heldS);
  }

  /** With hindsight. */
  public static Option actual(Servers servers, int server, int cores) {
    double busyCores = 0;
    double heldS = 0;
    for (Run.Part part : servers.parts(server)) {
      busyCores += part.cores() * part.run().job().logged().request().utilisation();
      heldS = Math.max(heldS, part.run().endS() - servers.nowS());
    }
    return of(servers, server, cores, busyCores, heldS);
  }

  private static Option of(Servers servers, int server, int cores, double busyCores, double heldS) {
    double all = servers.site().coresPerServer();
    return new Option(
        server,
        servers.isEmpty(server),
        busyCores / all,
        heldS,
        (servers.freeCores(server) - cores) / all);
  }
}
