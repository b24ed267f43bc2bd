package myrmex.colony.placement;

import static myrmex.colony.placement.Sites.named;
import static myrmex.colony.placement.Sites.rules;
import static myrmex.colony.placement.Sites.sizes;
import static myrmex.colony.placement.Sites.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.colony.packing.Packer;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;

class SparesTest {
  private static int[] pack(Reservation rest) throws Exception {
    return rest.restore(
        new Packer()
            .method(Packer.Method.GREEDY)
            .hosts(rest.estate())
            .rules(rest.rules())
            .pack(rest.demands())
            .hostOf());
  }

  @Test
  void identicalHostsNeedNMore() throws Exception {
    Demands demands = sizes(10, 6, 6, 4);
    Spares spares = new Spares(demands, Estate.identical(demands.capacity()), Rules.NONE, 2);
    assertThat(spares.choose(pack(spares.reserve(null)))).containsExactly(2, 3);
    assertThat(spares.bound()).isEqualTo(new Spares.Bound(4, 4));
  }

  @Test
  void theEmptiestRunningHostWithoutAPinIsSetAside() {
    Migration running = new Migration(new int[] {0, 1, 2, 2}, 3);
    Reservation rest =
        new Spares(
                sizes(10, 2, 2, 2, 2), named(type(3, 1, 10)), rules(new Rules.Pin("pin", 1, 1)), 1)
            .reserve(running);
    assertThat(rest.estate().named()).extracting(Estate.Host::name).containsExactly("h1", "h2");
    assertThat(rest.rules().all()).containsExactly(new Rules.Pin("pin", 1, 0));
    assertThat(rest.migration(running).home()).containsExactly(Estate.NONE, 0, 1, 1);
    assertThat(rest.migration(running).mostMoves()).isEqualTo(2);
    assertThat(rest.restore(new int[] {0, 0, 1, 1})).containsExactly(1, 1, 2, 2);
    assertThatThrownBy(() -> rest.migration(new Migration(running.home(), 0)))
        .hasMessageContaining("takes 1 moves");
  }

  @Test
  void theOnlyLargeHostWorksAtTheSizeOfTheSpare() throws Exception {
    Estate estate = named(type(1, 1, 100), type(3, 5, 10));
    Spares spares = new Spares(sizes(100, 8, 8), estate, Rules.NONE, 1);
    int[] hostOf = pack(spares.reserve(null));
    assertThat(estate.cost(hostOf) + estate.cost(spares.choose(hostOf))).isEqualTo(11);
  }

  @Test
  void typesOfWhichNeitherIsLargerEachGetASpare() throws Exception {
    Estate estate = named(type(2, 1, 10, 2), type(2, 1, 2, 10));
    Demands demands =
        new Demands(
            Sites.names(2),
            List.of("cpu", "memory"),
            estate.largest(),
            new long[1],
            List.of(new double[] {9, 1}, new double[] {1, 9}));
    Spares spares = new Spares(demands, estate, Rules.NONE, 1);
    assertThat(Arrays.stream(spares.choose(pack(spares.reserve(null)))).map(estate::typeOf))
        .containsExactly(0, 1);
  }

  @Test
  void tooFewHostsAreRefused() {
    assertThatThrownBy(
            () -> new Spares(sizes(10, 1), named(type(2, 1, 10)), Rules.NONE, 2).reserve(null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the estate has 2");
    assertThatThrownBy(
            () -> new Spares(sizes(10, 6, 6), named(type(2, 1, 10)), Rules.NONE, 1).reserve(null))
        .hasMessageContaining("with 1 of the hosts set aside for --spare")
        .hasMessageContaining("cpu reaches 12 of 10");
  }

  @Test
  void anyNLossesAreSurvivedAndNoCheaperSparesWouldDo() throws Exception {
    Random random = new Random(2);
    int answered = 0;
    int missed = 0;
    for (int trial = 0; trial < 150; trial++) {
      Site site = Sites.random(random, 4, 3, random.nextInt(3));
      int losses = 1 + random.nextInt(2);
      Spares spares = new Spares(site.demands(), site.estate(), site.rules(), losses);
      int[] hostOf;
      try {
        hostOf = searchAll(spares.reserve(null));
      } catch (BadInputException e) {
        int all = (1 << site.estate().named().size()) - 1;
        missed +=
            Sites.anyPlacement(site, any -> survives(site, any, all & ~mask(any), losses)) ? 1 : 0;
        continue;
      }
      answered++;
      assertThat(Sites.isValid(site, hostOf)).isTrue();
      int[] chosen = spares.choose(hostOf);
      assertThat(chosen).doesNotContain(hostOf);
      assertThat(survives(site, hostOf, mask(chosen), losses)).isTrue();
      Estate estate = site.estate();
      for (int other = 0; other < 1 << estate.named().size(); other++) {
        if ((other & mask(hostOf)) == 0 && estate.cost(hosts(other)) < estate.cost(chosen)) {
          assertThat(survives(site, hostOf, other, losses)).isFalse();
        }
      }
      assertThat(spares.bound().cost())
          .isLessThanOrEqualTo(estate.cost(hostOf) + estate.cost(chosen) + 1e-9);
      assertThat(spares.bound().hosts())
          .isLessThanOrEqualTo(Integer.bitCount(mask(hostOf)) + chosen.length);
    }
    assertThat(answered).isGreaterThan(40);
    assertThat(missed).isZero();
  }

  private static int[] searchAll(Reservation rest) {
    Backtracking search =
        new Backtracking(
            new Site(rest.demands(), rest.estate(), rest.rules()),
            IntStream.range(0, rest.demands().size()));
    if (search.search(Integer.MAX_VALUE) != Backtracking.Outcome.FOUND) {
      throw rest.explain(new BadInputException("none found."));
    }
    return rest.restore(search.placement());
  }

  private static int mask(int[] hosts) {
    return Arrays.stream(hosts).reduce(0, (mask, host) -> mask | 1 << host);
  }

  private static int[] hosts(int mask) {
    return IntStream.range(0, Integer.SIZE).filter(host -> (mask >> host & 1) == 1).toArray();
  }

  private static boolean survives(Site site, int[] hostOf, int spares, int losses) {
    Site unpinned =
        site.under(
            site.rules().all().stream().filter(rule -> !(rule instanceof Rules.Pin)).toList());
    return IntStream.range(0, 1 << site.estate().named().size())
        .filter(lost -> Integer.bitCount(lost) <= losses)
        .allMatch(lost -> restarts(unpinned, hostOf, lost & mask(hostOf), spares & ~lost));
  }

  private static boolean restarts(Site site, int[] hostOf, int lost, int spares) {
    if (lost == 0) {
      return Sites.isValid(site, hostOf);
    }
    int first = hosts(lost)[0];
    return Arrays.stream(hosts(spares))
        .anyMatch(
            spare ->
                restarts(
                    site,
                    Arrays.stream(hostOf).map(host -> host == first ? spare : host).toArray(),
                    lost ^ 1 << first,
                    spares ^ 1 << spare));
  }
}
