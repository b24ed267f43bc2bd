package myrmex.colony.placement;

import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.colony.packing.NoPlacementException;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Empty failover hosts. When a host is lost, all its series restart on one spare. Spares can be
 * lost too, so an estate survives the loss of any N hosts if each host's series fit N of the
 * spares.
 */
public final class Spares {
  /** The most losses that can be planned for. */
  public static final int MOST = 100;

  /** No placement with its spares has fewer hosts, or costs less. */
  public record Bound(int hosts, double cost) {}

  private final Site site;
  private final int losses;

  /**
   * @param losses how many hosts may be lost at once, from 1
   */
  public Spares(Demands demands, Estate estate, Rules rules, int losses) {
    BadInputException.requireWithin("--spare", losses, 1, MOST);
    site = new Site(demands, estate, rules);
    this.losses = losses;
  }

  /**
   * Before the search: sets hosts aside.
   *
   * @throws BadInputException if the estate has too few
   */
  public Reservation reserve(@Nullable Migration running) {
    Conflicts.check(site.demands(), site.estate(), site.rules());
    return new ReservationSearch(site, losses, running).best();
  }

  /**
   * After the search: the cheapest spares for a placement on the whole estate, from the hosts that
   * it leaves empty. Of one type, named hosts come first. Mixed types may need more than N.
   */
  public int[] choose(int[] hostOf) {
    return cover(hostOf, (host, series) -> site.peaks(series));
  }

  /** The same, if every host may be as full as a reservation allows. */
  public int[] chooseForFull(int[] hostOf, Reservation rest) {
    return cover(
        hostOf,
        (host, series) -> rest.estate().types().get(site.estate().typeOf(host)).capacity().clone());
  }

  private int[] cover(int[] hostOf, BiFunction<Integer, int[], double[]> peaks) {
    return SpareCover.cheapest(site, hostOf, losses, peaks)
        .orElseThrow(
            () ->
                new BadInputException(
                    "--spare %d: the hosts that the placement leaves empty are too few or too small to take over from the others. Add hosts, or raise --max-moves if it is set."
                        .formatted(losses)));
  }

  /**
   * After the loss of the spares the rest must hold everything, so the bounds are those of the
   * whole estate, plus the spares. Those of a search on a {@link Reservation} hold only for that.
   */
  public Bound bound() throws IOException, InterruptedException {
    Packer greedy = new Packer().method(Packer.Method.GREEDY).rules(site.rules());
    Packing whole;
    try {
      whole = greedy.hosts(site.estate()).pack(site.demands());
    } catch (NoPlacementException e) {
      whole = greedy.hosts(Site.unlimited(site.estate())).pack(site.demands());
    }
    return new Bound(whole.lowerBound() + losses, whole.costBound() + leastCostOfSpares());
  }

  /**
   * Each bundle fits N spares, which cost at least as much as the N cheapest hosts that it fits.
   */
  private double leastCostOfSpares() {
    List<Rules.Provisioning> provisioning = site.rules().of(Rules.Provisioning.class);
    return site.bundles().members().stream()
        .map(
            series -> {
              double[] peaks = site.peaks(series);
              return site.types()
                  .filter(type -> site.holds(type, peaks, series, provisioning))
                  .boxed()
                  .toList();
            })
        .distinct()
        .mapToDouble(this::costOfCheapest)
        .max()
        .orElse(0);
  }

  private double costOfCheapest(List<Integer> types) {
    return types.stream()
        .flatMapToInt(type -> site.estate().hostsOf(type).limit(losses))
        .mapToDouble(site.estate()::costOf)
        .sorted()
        .limit(losses)
        .sum();
  }
}
