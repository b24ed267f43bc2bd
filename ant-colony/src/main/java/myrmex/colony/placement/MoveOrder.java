package myrmex.colony.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.core.BadInputException;

/**
 * Live migrations, one at a time, of which none breaks a capacity or a rule, or makes a broken one
 * worse. Where the target itself exceeds a capacity, its load there is the limit.
 *
 * @param hostOf the placement after the last step, with the new series. Use it in place of the
 *     target.
 * @param reachesTarget false if it differs from the target. Its cost may still be the same.
 */
public record MoveOrder(List<Step> steps, int[] hostOf, boolean reachesTarget) {
  /**
   * One migration.
   *
   * @param number from 1. Series that stay together share one.
   */
  public record Step(int number, int series, int from, int to) {}

  /**
   * Finds an order within the limit on moves, to the target or to the cheapest placement short of
   * it.
   *
   * @param target keeps the rules
   * @param sizes of each series, normally its memory. The smallest move that is possible is made.
   * @param spares hosts on which a series may be parked, and which must end empty
   * @throws BadInputException if no safe order repairs the running placement
   */
  public static MoveOrder of(
      Demands demands,
      Estate estate,
      Rules rules,
      Migration running,
      int[] target,
      double[] sizes,
      int[] spares) {
    Site site = new Site(demands, estate, rules);
    Transition direct = new Transition(site, running.home(), target, sizes, spares, new int[0]);
    MoveOrder order = find(direct, running.mostMoves());
    Set<Integer> known = Arrays.stream(direct.hosts).boxed().collect(Collectors.toSet());
    if (Arrays.stream(order.hostOf).allMatch(known::contains)) {
      return order;
    }
    // The repair had to switch on further hosts. With those to park on, it may need them less long.
    try {
      MoveOrder roomier =
          find(
              new Transition(site, running.home(), target, sizes, spares, order.hostOf),
              running.mostMoves());
      return estate.cost(roomier.hostOf) < estate.cost(order.hostOf) ? roomier : order;
    } catch (BadInputException e) {
      return order;
    }
  }

  private static MoveOrder find(Transition transition, int mostMoves) {
    int[] target = transition.target;
    Estate estate = transition.site.estate();
    List<MovePruner> orders = new ArrayList<>();
    List<MovePruner> complete = new ArrayList<>();
    for (boolean mayRedirect : new boolean[] {false, true}) {
      for (Sequencer.Policy policy : Sequencer.Policy.values()) {
        Sequencer run = new Sequencer(transition, target, policy, mayRedirect);
        MovePruner order = new MovePruner(transition, run.moves(), run.goal());
        orders.add(mayRedirect ? order.dropNeedlessMoves() : order.dropNeedlessParking());
        if (run.reachedGoal()) {
          complete.add(order);
          if (!mayRedirect && !order.parks()) {
            break;
          }
        }
      }
      Optional<MovePruner> shortest =
          complete.stream().min(Comparator.comparingInt(MovePruner::count));
      if (shortest.isPresent() && shortest.get().count() <= mostMoves) {
        return numbered(shortest.get().moves(), shortest.get().placement(), target);
      }
    }
    String advice =
        complete.stream()
            .map(MovePruner::count)
            .min(Comparator.naturalOrder())
            .map("Raise --max-moves to %d."::formatted)
            .orElse(
                "No host has room to park a series while others change places: add a host, raise --max-moves, or stop a series while it moves.");
    List<DirectMoves> endings =
        Stream.concat(
                orders.stream().map(order -> order.trimTo(mostMoves).moves()),
                Stream.of(List.<Move>of()))
            .map(moves -> new DirectMoves(transition, moves, mostMoves))
            .toList();
    DirectMoves best =
        endings.stream()
            .filter(ending -> ending.fault().isEmpty())
            .min(
                Comparator.<DirectMoves>comparingDouble(ending -> estate.cost(ending.placement()))
                    .thenComparingInt(ending -> Move.count(ending.moves())))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "no safe order of moves was found: the best leaves %s. %s"
                            .formatted(endings.get(0).fault().orElseThrow(), advice)));
    return numbered(best.moves(), best.placement(), target);
  }

  private static MoveOrder numbered(List<Move> moves, int[] reached, int[] target) {
    List<Step> steps = new ArrayList<>();
    for (int place = 0; place < moves.size(); place++) {
      Move move = moves.get(place);
      for (int row = 0; row < move.series().length; row++) {
        steps.add(new Step(place + 1, move.series()[row], move.from()[row], move.to()));
      }
    }
    return new MoveOrder(List.copyOf(steps), reached.clone(), Arrays.equals(reached, target));
  }

  /** How many of the steps take a series to a host that it leaves again. */
  public int parkings() {
    return steps.size() - (int) steps.stream().mapToInt(Step::series).distinct().count();
  }
}
