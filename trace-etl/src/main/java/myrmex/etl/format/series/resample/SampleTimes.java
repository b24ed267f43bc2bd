package myrmex.etl.format.series.resample;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.DataInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import myrmex.etl.derive.StateText;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Row;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.parquet.io.api.Binary;

/**
 * Gives {@link StepSurvey} the times of each series' samples, in blocks of about three days, since
 * the shuffle's cost is per record. Of n metrics, number m stands for the rows that have metric m,
 * and n + m for those in which its cell is not empty.
 */
final class SampleTimes extends Mapper<LongWritable, Row, SortKey, Row> {
  // The columns of a record. One without a block has a saved state in place of the times.
  private static final int BLOCK = 0;
  private static final int METRICS = 1;
  private static final int TIMES = 2;

  static final int FIRST_LABEL = 3;
  private static final int WIDTH = FIRST_LABEL + SeriesGrid.LABELS.size();

  private static final int BLOCK_BITS = 38;
  private static final int MOST_HELD_BYTES = 32 << 20;
  private static final int BYTES_PER_GROUP = 250;

  /** Rows about the same metrics have the same array. */
  private record Group(
      Binary series, long block, int[] metrics, BitSet empty, List<Binary> labels) {}

  private final Map<Group, LongArrayList> held = new HashMap<>();

  static long blockOf(Row record) {
    return record.getLong(BLOCK);
  }

  static long startOf(long block) {
    return block << BLOCK_BITS;
  }

  static boolean isState(Row record) {
    return record.isNull(BLOCK);
  }

  static DataInput stateOf(Row record) {
    return StateText.open(record.getText(TIMES));
  }

  /** Adds a record's times to the list of each of its metrics, and returns the earliest. */
  static long unpack(Row record, List<LongArrayList> ofMetric) {
    LongBuffer packed = record.getText(TIMES).toByteBuffer().asLongBuffer();
    long[] times = new long[packed.remaining()];
    packed.get(times);
    IntBuffer metrics = record.getText(METRICS).toByteBuffer().asIntBuffer();
    while (metrics.hasRemaining()) {
      ofMetric.get(metrics.get()).addAll(LongArrayList.wrap(times));
    }
    return Arrays.stream(times).min().orElseThrow();
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    if (RowInput.tableOf(task.getInputSplit()).equals(StepSurvey.STATE.name())) {
      mapStates(task);
      return;
    }
    SampleFile file = new SampleFile(task);
    int count = SeriesGrid.from(task.getConfiguration()).metrics().size();
    long times = 0;
    while (task.nextKeyValue()) {
      Row sample = task.getCurrentValue();
      long time = sample.getLong(SampleFile.TIME);
      int[] metrics = file.metricsOf(sample);
      BitSet empty = new BitSet(0);
      for (int i = 0; i < metrics.length; i++) {
        empty.set(i, sample.isNull(SampleFile.FIRST_VALUE + i));
      }
      Binary[] labels = new Binary[SeriesGrid.LABELS.size()];
      Arrays.setAll(labels, i -> sample.getText(SampleFile.LABEL + i));
      Group group =
          new Group(
              sample.getText(SampleFile.NAME),
              time >> BLOCK_BITS,
              metrics,
              empty,
              Arrays.asList(labels));
      held.computeIfAbsent(group, unused -> new LongArrayList()).add(time);
      if (++times * Long.BYTES + (long) held.size() * BYTES_PER_GROUP > MOST_HELD_BYTES) {
        release(task, count);
        times = 0;
      }
    }
    release(task, count);
  }

  private void mapStates(Context task) throws IOException, InterruptedException {
    SortKey key = new SortKey();
    Row record = new Row(WIDTH);
    while (task.nextKeyValue()) {
      Row state = task.getCurrentValue();
      record.copy(TIMES, state, 1);
      for (int i = 0; i < SeriesGrid.LABELS.size(); i++) {
        record.copy(FIRST_LABEL + i, state, StepSurvey.FIRST_LABEL_OF_STATE + i);
      }
      task.write(
          key.clear().add(state.getText(0)).endPartition().endGroup().add(Long.MIN_VALUE), record);
    }
  }

  private void release(Context task, int count) throws IOException, InterruptedException {
    SortKey key = new SortKey();
    Row record = new Row(WIDTH);
    for (Map.Entry<Group, LongArrayList> entry : held.entrySet()) {
      Group group = entry.getKey();
      IntStream filled =
          IntStream.range(0, group.metrics().length)
              .filter(i -> !group.empty().get(i))
              .map(i -> count + group.metrics()[i]);
      int[] numbers = IntStream.concat(IntStream.of(group.metrics()), filled).toArray();
      ByteBuffer metrics = ByteBuffer.allocate(numbers.length * Integer.BYTES);
      metrics.asIntBuffer().put(numbers);
      ByteBuffer times = ByteBuffer.allocate(entry.getValue().size() * Long.BYTES);
      times.asLongBuffer().put(entry.getValue().elements(), 0, entry.getValue().size());
      for (int i = 0; i < group.labels().size(); i++) {
        record.setText(FIRST_LABEL + i, group.labels().get(i));
      }
      record.setLong(BLOCK, group.block());
      record.setText(METRICS, Binary.fromConstantByteBuffer(metrics));
      record.setText(TIMES, Binary.fromConstantByteBuffer(times));
      task.write(
          key.clear().add(group.series()).endPartition().endGroup().add(group.block()), record);
    }
    held.clear();
  }
}
