package myrmex.learning.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.learning.thermal.LoadFeatures;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalModel;
import myrmex.learning.thermal.ThermalState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceTest {
  /** Idle, each draws 100 W at 40 C. Full, the first draws 200 W at 70 C, and each next 10 more. */
  private static ThermalModel bestFirst(String... names) {
    return new ThermalModel(
        List.of(new ThermalModel.Unit(new LoadFeatures(1, 0, 0, 0), 0, new ThermalState(2, 2))),
        new ThermalState(0, 0),
        IntStream.range(0, names.length)
            .mapToObj(
                i ->
                    new ServerModel(
                        names[i],
                        "r",
                        new ThermalState(100, 40),
                        new ThermalState(100 + 10 * i, 30 + 10 * i),
                        20,
                        100,
                        0,
                        1))
            .toList(),
        0);
  }

  private static List<SiteNode> site(String text) throws IOException {
    return SlurmNodeReader.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "site.conf");
  }

  private static Advice advise(
      Scheduler scheduler, List<SiteNode> site, List<String> unlearned, String... names) {
    return Advice.of(new Advice.Site(scheduler, bestFirst(names), unlearned, site), 3, 4);
  }

  private static List<String> lines(Advice advice) {
    return NodeFiles.settings(advice, List.of()).stream()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  @Test
  void slurmGetsRisingWeightsAndUnlearnedServersComeLast() {
    assertThat(lines(advise(Scheduler.SLURM, List.of(), List.of("a"), "n10", "n9", "d", "c", "b")))
        .containsExactly(
            "NodeName=n9 Weight=1",
            "NodeName=n10 Weight=1",
            "NodeName=d Weight=2",
            "NodeName=c Weight=3",
            "NodeName=b Weight=4",
            "NodeName=a Weight=5");
  }

  @Test
  void pbsGetsFallingPriorities() {
    assertThat(lines(advise(Scheduler.PBS, List.of(), List.of("a"), "c", "b.example")))
        .containsExactly(
            "set node c priority = 3",
            "set node b.example priority = 2",
            "set node a priority = 1");
  }

  @Test
  void tiersAreOfEqualSize() {
    assertThat(Tiers.of(new int[] {5, 4, 3, 2, 1, 0}, 3)).containsExactly(3, 3, 2, 2, 1, 1);
    assertThat(Tiers.of(new int[] {1, 0}, 20)).containsExactly(2, 1);
  }

  @Test
  void theSitesFieldsAndItsOwnOrderAreKept() throws IOException {
    List<SiteNode> site =
        site(
            """
            ClusterName=x
            NodeName=DEFAULT CPUs=36 # all of them
            nodename = n[08-10] NodeAddr=10.0.0.[1-3] Port=7001-7003 \\
                Reason="new fans"
            #NodeName=old
            NodeName=big cpus=72 Weight=50
            PartitionName=all Nodes=ALL
            """);
    Advice advice = advise(Scheduler.SLURM, site, List.of(), "login", "n10", "big", "n09");
    assertThat(lines(advice))
        .containsExactly(
            "NodeName=n10 Weight=1 CPUs=36 NodeAddr=10.0.0.3 Port=7003 Reason=\"new fans\"",
            "NodeName=n09 Weight=3 CPUs=36 NodeAddr=10.0.0.2 Port=7002 Reason=\"new fans\"",
            "NodeName=n08 Weight=4 CPUs=36 NodeAddr=10.0.0.1 Port=7001 Reason=\"new fans\"",
            "NodeName=big Weight=1002 cpus=72");
    assertThat(advice.undefined()).containsExactly("login");
    assertThat(advice.unranked()).containsExactly("n08");
  }

  @Test
  void hostListsExpandAsSlurmsDo() {
    assertThat(HostList.expand("r[1-2]n[09-10,3],login").orElseThrow())
        .containsExactly("r1n09", "r1n10", "r1n3", "r2n09", "r2n10", "r2n3", "login");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Include nodes.conf | no NodeName line",
        "NodeName=n[1-3 | line 1: NodeName is",
        "NodeName=n[3-1] | not a list",
        "NodeName=n[1-999999999] | 100,000",
        "NodeName=n1,n1 | defined twice",
        "NodeName=ALL | reserved",
        "NodeName=n1 CPUs | Key=value",
        "NodeName=n1 CPUs=1 cpus=2 | given twice",
        "NodeName=n1 Weight=-1 | whole number",
        "NodeName=n[1-3] NodeAddr=a,b | 2 entries for 3 nodes",
        "NodeName=other | none of the model"
      })
  void badDefinitionsAreRefused(String text, String message) {
    assertThatThrownBy(() -> advise(Scheduler.SLURM, site(text), List.of(), "n1"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b", "a,b", "n[1-2]", "a#b", "a=b", "a\"b", "a'b", "a\nb", "a\n", "a;b", "a@b", "a\\",
        "-a", "", "nœud", "DEFAULT", "all", "N1", "n1"
      })
  void aNameThatWouldBeMisreadIsRefused(String name) {
    for (Scheduler scheduler : Scheduler.values()) {
      assertThatThrownBy(() -> advise(scheduler, List.of(), List.of(), "n1", name))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(BadInputException.quote(name));
      assertThatThrownBy(() -> advise(scheduler, List.of(), List.of(name), "n1"))
          .hasMessageContaining(BadInputException.quote(name));
    }
  }

  @Test
  void someNamesTroubleOnlyOneScheduler() {
    assertThat(NodeNames.fault("state", Scheduler.PBS)).isPresent();
    assertThat(NodeNames.fault("state", Scheduler.SLURM)).isEmpty();
    assertThat(NodeNames.fault("n" + "9".repeat(20), Scheduler.SLURM)).isPresent();
    assertThat(NodeNames.fault("n" + "9".repeat(20), Scheduler.PBS)).isEmpty();
  }

  @Test
  void theSteadyStateFillsServersInOrder() {
    ThermalModel model = bestFirst("a", "b", "c", "d");
    assertThat(SteadyState.inOrder(model, model.servers(), 0.625, 85))
        .isEqualTo(new SteadyState(200 + 210 + 160 + 100, (70 + 80 + 45) / 2.5, 0.5));
    assertThat(SteadyState.evenSpread(model, model.servers(), 0.5, 85))
        .isEqualTo(new SteadyState(630, 85, 1));
  }
}
