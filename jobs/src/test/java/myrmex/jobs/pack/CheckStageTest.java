package myrmex.jobs.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckStageTest {
  private PackFolder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new PackFolder(root);
  }

  @Test
  void onlyWhatWasMeasuredCountsAndTheWorstHostIsFirst() throws IOException {
    folder.ingest(
        """
        series,time,cpu
        gappy,0,8
        gappy,600,8
        b,0,1
        b,300,5
        b,600,4
        b,900,1
        huge,0,20
        huge,300,15
        unplaced,1200,9
        """);
    folder.write("now.csv", "series,host\ngappy,x\nb,x\nhuge,y\nunknown,z\n");

    Outcome outcome = folder.check("@/now.csv", "--input @/in --capacity 10");

    outcome.assertSucceeded();
    assertThat(folder.lines("score/hosts.csv"))
        .containsExactly(
            "host,series,peak_cpu,overload,overloaded_steps,headroom,at_risk",
            "y,1,20,0.5,2,-1,true",
            "x,2,12,0.25,1,-0.2,true",
            "z,0,0,0,0,1,false");
    assertThat(
            folder.keys(
                "score", "/hosts", "/overload", "/gaps", "/unplaced_series", "/unknown_series"))
        .containsExactly("3", "0.25", "1", "1", "1");
    assertThat(outcome.out()).containsSubsequence("  y ", "200%", "  x ");

    folder.check("@/now.csv", "--input @/in --capacity 10 --since 900").assertSucceeded();
    assertThat(folder.keys("score", "/overload", "/steps")).containsExactly("0.0", "1");
  }

  @Test
  void brokenRulesAreNamedWithTheirHosts() throws IOException {
    folder.write("vms.csv", "series,size.cpu,apart,pinned\na,1,db,\nb,1,db,yes\nc,1,,x\n");
    folder.write("now.csv", "series,host\na,x\nb,x\nc,y\n");

    Outcome outcome = folder.check("@/now.csv", "--vms @/vms.csv --capacity 10");

    outcome.assertSucceeded();
    assertThat(outcome.out()).contains("\"db\" apart: x", "\"c\" pinned to \"x\": y");
    assertThat(folder.keys("score", "/rules_broken")).containsExactly("2");
    assertThat(folder.lines("score/broken-rules.csv")).hasSize(3);
  }

  @Test
  void aLossIsSurvivedInTheOtherHostsHeadroomIfTheRulesAllow() throws IOException {
    folder.write("now.csv", "series,host\na,x\nb,x\nc,y\nd,z\n");
    String options = "--vms @/vms.csv --capacity 10 --spare 1";

    folder.write("vms.csv", "series,size.cpu\na,3\nb,2\nc,5\nd,5\n");
    folder.check("@/now.csv", options).assertSucceeded();
    assertThat(folder.keys("score", "/failover/survives")).containsExactly("true");

    folder.write("vms.csv", "series,size.cpu,apart\na,3,k\nb,2,\nc,5,k\nd,5,k\n");
    folder.check("@/now.csv", options).assertSucceeded();
    assertThat(folder.keys("score", "/failover/survives", "/failover/hosts_not_covered/2"))
        .containsExactly("false", "z");
  }
}
