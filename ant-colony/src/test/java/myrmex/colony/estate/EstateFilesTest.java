package myrmex.colony.estate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstateFilesTest {
  /** A slash ends a line. */
  private static InputStream text(String lines) {
    return new ByteArrayInputStream(lines.replace('/', '\n').getBytes(UTF_8));
  }

  private static HostTable hosts(String lines) throws IOException {
    return HostsFile.read(text(lines), "hosts.csv", List.of("cpu"), List.of("memory"));
  }

  private static VmTable vms(String lines) throws IOException {
    return VmsFile.read(text(lines), "vms.csv", List.of("vcpus"));
  }

  private static Estate running(String hosts, String placement) throws IOException {
    List<String> series = List.of("a", "b");
    return Setup.of(
            new EstateTables(List.of("cpu"), hosts(hosts), VmTable.EMPTY, Map.of(), false),
            series,
            Map.of(),
            RunningPlacement.read(text(placement), "now.csv", series, true),
            false)
        .estate();
  }

  @Test
  void typesAreReadAsASpreadsheetSavesThem() throws IOException {
    HostTable table =
        hosts(
            "\ufeffOur hosts\r/Name;Count;Size.CPU;Watts;Rack\r/s;;1,5;90;r1\r/off;0;9;1;\r/m;3;0;120;r2\r/");

    assertThat(table.types())
        .extracting(HostType::name, HostType::count, type -> type.capacity()[0], HostType::cost)
        .containsExactly(tuple("s", HostType.UNLIMITED, 1.5, 90.0), tuple("m", 3, 0.0, 120.0));
    assertThat(table.ignored()).containsExactly("rack");
  }

  @Test
  void equalHostsOfAnInventoryAreOneType() throws IOException {
    HostTable table = hosts("host,cpu,serial/a,8,1/b,16,2/c,8,3");

    assertThat(table.types()).extracting(HostType::count).containsExactly(2, 1);
    assertThat(table.inventory()).extracting(Estate.Host::type).containsExactly(0, 1, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "type,cpu,cuont/a,1,2 | Name it count",
        "type,cpu,capacity.memroy/a,1,2 | Name it capacity.memory",
        "type,cpu,wats/a,1,2 | Name it watts",
        "type,memory/a,1 | capacity.cpu",
        "type,cpu,size.cpu/a,1,1 | keep one",
        "type,cpu/a,1/a,2 | twice",
        "type,cpu/a,-1 | 0 or more",
        "type,cpu,cost/a,1,0 | above 0",
        "type,cpu,cost/a,1, | cost is empty",
        "type,cpu,count/a,1,1.5 | whole number",
        "type,cpu/a,1/Total,1 | sum of the rows",
        "type,cpu | no hosts",
        "cpu/1 | type or name or host"
      })
  void aFaultOfTheHostsIsNamed(String lines, String message) {
    assertThatThrownBy(() -> hosts(lines))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void tooManyTypesAreRefused() {
    String rows =
        IntStream.rangeClosed(0, HostsFile.MOST_TYPES)
            .mapToObj(host -> "/h" + host + "," + host)
            .collect(Collectors.joining());

    assertThatThrownBy(() -> hosts("host,cpu" + rows)).hasMessageContaining("types of host");
  }

  @Test
  void aVmHasSeveralLabelsAndAYesStandsForItsGroup() throws IOException {
    VmTable table =
        vms("series,vcpus,size.mem,group,apart,together/a,2,,db,Yes,\"x, y z\"/b,1,5,db,no,no");

    assertThat(table.vms().values())
        .extracting(VmTable.Vm::apart, VmTable.Vm::together)
        .containsExactly(tuple(List.of("db"), List.of("x", "y z")), tuple(List.of(), List.of()));
    assertThat(table.size("a", "vcpus")).isEqualTo(2);
    assertThat(table.size("a", "mem")).isNaN();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "series,group,max_per_host/a,g,1/b,g,2 | give one limit",
        "series,max_per_host/a,1 | fill in group",
        "series,group,max_per_host/a,g,0 | whole number from 1",
        "series,group,max per host/a,g,1 | Name it max_per_host",
        "series,pined/a,h | Name it pinned",
        "series,size_cpu/a,1 | Name it size.cpu",
        "series,sise.cpu/a,1 | Name it size.cpu",
        "series,apart/a,yes | give a label",
        "series/a/a | twice",
        "series,group/a,web/b,WEB | is nearly",
        "series,apart/a,db/b,db. | is nearly",
        "series,size.cpu/a,4 GB | not a number"
      })
  void aFaultOfTheVmsIsNamed(String lines, String message) {
    assertThatThrownBy(() -> vms(lines))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aRunningHostHasTheTypeOfItsColumnOrItsNameAndNewNamesAvoidIt() throws IOException {
    Estate estate = running("type,cpu/s,1/m,2", "series,host,type/a,m-1,/b,m-2,s");

    assertThat(estate.named()).extracting(Estate.Host::type).containsExactly(1, 0);
    assertThat(HostNames.BY_TYPE.of(IntStream.range(0, 4), estate).values())
        .containsExactly("m-1", "m-2", "s-1", "m-3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "host,cpu/x,1 | series,host/a,y | add a row",
        "type,count,cpu/s,1,1 | series,host/a,x/b,y | raise that count",
        "type,cpu/s,1 | series,host,type/a,x,m | no host of that type",
        "type,cpu/s,1/m,2 | series,host,type/a,x,s/b,x,m | on an earlier row"
      })
  void aRunningHostThatTheEstateLacksIsRefused(String hosts, String placement, String message) {
    assertThatThrownBy(() -> running(hosts, placement))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
