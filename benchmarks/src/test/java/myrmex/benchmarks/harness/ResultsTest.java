package myrmex.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import myrmex.colony.Improvement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
  private static final Trial FOUND =
      new Trial(
          new Trial.Key("colony", "512x16/a", 2, 10),
          0.1 + 0.2,
          10.01,
          List.of(new Improvement(0.002, 7), new Improvement(9, 0.1 + 0.2)),
          Map.of("gap", 1e-7));
  private static final Trial NONE =
      new Trial(new Trial.Key("highs", "512x16/a", 2, 10), null, 11, List.of(), Map.of());

  @TempDir Path folder;

  private Results open(boolean resume) throws IOException {
    return new Results(folder.resolve("results.jsonl"), resume);
  }

  private static Trial stored(Results results, Trial.Key key) throws Exception {
    return results.get(key, () -> fail("measured again: " + key));
  }

  @Test
  void resumingReadsBackEveryRunExactly() throws Exception {
    Results first = open(false);
    first.get(FOUND.key(), () -> FOUND);
    first.get(NONE.key(), () -> NONE);
    assertThat(stored(first, FOUND.key())).isEqualTo(FOUND);
    assertThat(stored(open(true), FOUND.key())).isEqualTo(FOUND);
    assertThat(stored(open(true), NONE.key())).isEqualTo(NONE);
  }

  @Test
  void withoutResumingARunIsMeasuredAgainAndReplacesTheOld() throws Exception {
    Trial again = new Trial(FOUND.key(), 5.0, 10, List.of(), Map.of());
    open(false).get(FOUND.key(), () -> FOUND);
    assertThat(open(false).get(FOUND.key(), () -> again)).isEqualTo(again);
    assertThat(stored(open(true), FOUND.key())).isEqualTo(again);
  }

  @Test
  void aLineCutShortIsDropped() throws Exception {
    open(false).get(FOUND.key(), () -> FOUND);
    Files.writeString(folder.resolve("results.jsonl"), "{\"key\":{\"me", StandardOpenOption.APPEND);
    open(true).get(NONE.key(), () -> NONE);
    assertThat(stored(open(true), FOUND.key())).isEqualTo(FOUND);
    assertThat(stored(open(true), NONE.key())).isEqualTo(NONE);
  }
}
