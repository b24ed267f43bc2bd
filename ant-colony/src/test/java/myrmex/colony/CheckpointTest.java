package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import myrmex.colony.Instances.Family;
import myrmex.core.BadInputException;
import myrmex.core.search.Checkpoints;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
  private final Problem problem = Instances.of(Family.UNRELATED, 150, 8, 2);
  private final List<byte[]> saved = new ArrayList<>();

  /** A slack of 0 asks for the makespan. */
  private Scheduler scheduler(double slack) throws Exception {
    Scheduler scheduler = Instances.colony(1).budget(Budget.ofSteps(4000, 3, 2, 4));
    return slack == 0
        ? scheduler
        : scheduler.cheapestWithin((1 + slack) * Instances.minMin(problem).lowerBound());
  }

  private void save(Checkpoint checkpoint) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    checkpoint.writeTo(bytes);
    saved.add(bytes.toByteArray());
  }

  private static Checkpoint read(byte[] bytes) throws IOException {
    return Checkpoint.readFrom(new ByteArrayInputStream(bytes), "checkpoint");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.012, 0.3})
  void aSearchResumedAfterAnyRoundEndsAsTheUnbrokenOneDoes(double slack) throws Exception {
    Solution unbroken = scheduler(slack).checkpoints(this::save).solve(problem);
    assertThat(saved).hasSizeGreaterThanOrEqualTo(4);
    for (byte[] bytes : saved) {
      Solution resumed = scheduler(slack).resume(read(bytes)).solve(problem);
      assertThat(resumed.schedule()).usingRecursiveComparison().isEqualTo(unbroken.schedule());
      assertThat(resumed.steps()).isEqualTo(unbroken.steps());
    }
  }

  @Test
  void finishedRoundsAreNotRunAgain() throws Exception {
    scheduler(0).checkpoints(this::save).solve(problem);
    List<String> rounds = new ArrayList<>();
    scheduler(0)
        .resume(read(saved.get(1)))
        .islands(Instances.watching(group -> rounds.add(group.name())))
        .solve(problem);
    assertThat(rounds).containsExactly("schedule, round 3", "schedule, round 4");
  }

  @Test
  void aStoreThatHoldsACheckpointResumesTheSearch() throws Exception {
    scheduler(0).checkpoints(this::save).solve(problem);
    List<Integer> rounds = new ArrayList<>();
    Checkpoints<Checkpoint> store =
        new Checkpoints<>() {
          @Override
          public void save(Checkpoint checkpoint) {
            rounds.add(checkpoint.rounds());
          }

          @Override
          public Optional<Checkpoint> newest() throws IOException {
            return Optional.of(read(saved.get(1)));
          }
        };
    scheduler(0).checkpoints(store).solve(problem);
    assertThat(rounds).containsExactly(3, 4);
  }

  @Test
  void aCheckpointOfFormatVersionOneStillResumes() throws Exception {
    try (InputStream in = getClass().getResourceAsStream("checkpoint-v1.bin")) {
      Checkpoint stored = Checkpoint.readFrom(in, "checkpoint-v1.bin");
      Solution resumed = scheduler(0).resume(stored).solve(problem);
      assertThat(List.of(stored.rounds(), resumed.rounds())).containsExactly(2, 4);
      assertThat(resumed.makespan())
          .isLessThanOrEqualTo(Schedule.evaluate(problem, stored.snapshot.best()).makespan());
    }
  }

  @Test
  void aCheckpointOfFormatVersionTwoResumesExactlyAndIsWrittenBackTheSame() throws Exception {
    try (InputStream in = getClass().getResourceAsStream("checkpoint-v2.bin")) {
      byte[] stored = in.readAllBytes();
      save(read(stored));

      assertThat(saved).containsExactly(stored);
      assertThat(scheduler(0).resume(read(stored)).solve(problem).schedule().assignment())
          .isEqualTo(scheduler(0).solve(problem).schedule().assignment());
    }
  }

  @Test
  void aDamagedOrNewerOrForeignCheckpointIsRefused() throws Exception {
    scheduler(0).checkpoints(this::save).solve(problem);
    byte[] whole = saved.get(0);
    for (int at = 12; at < whole.length; at += 97) {
      byte[] cut = Arrays.copyOf(whole, at);
      byte[] flipped = whole.clone();
      flipped[at] ^= 0x40;
      assertThatThrownBy(() -> read(cut)).hasMessageContaining("is not a whole checkpoint");
      assertThatThrownBy(() -> read(flipped)).hasMessageContaining("is not a whole checkpoint");
    }
    byte[] newer = whole.clone();
    newer[11] = 99;
    assertThatThrownBy(() -> read(newer)).hasMessageContaining("format version 99");
    assertThatThrownBy(
            () -> scheduler(0).resume(read(whole)).solve(Instances.of(Family.UNRELATED, 150, 8, 3)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the checkpoint is of other tasks");
  }
}
