package myrmex.learning.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import myrmex.learning.sleep.Sites;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.Tally;
import org.junit.jupiter.api.Test;

/** A policy of format version 2, which was learned from synthetic data. */
class StoredAgentTest {
  @Test
  void itStillKnowsItsModelAndActsAsItDid() throws IOException {
    SleepAllocator stored;
    try (InputStream in = StoredAgentTest.class.getResourceAsStream("policy-v2.json")) {
      stored = (SleepAllocator) SleepAllocator.FILE.read(in, "policy-v2.json");
    }
    Study study = Sites.study(3, 2);
    assertThat(stored.belongsTo(study.site().model())).isTrue();
    Tally total =
        stored
            .policy()
            .run(stored.rules().prepare(study.site()), study.replay(1, stored.rules().forecast()))
            .total();
    assertThat(total.energyKwh()).isCloseTo(348.1634, within(1e-3));
    assertThat(total.meanAddedWaitS()).isCloseTo(31.7132, within(1e-3));
  }
}
