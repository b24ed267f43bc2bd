package myrmex.etl.format.series.resample;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
  // The columns of a record.
  private static final int BLOCK = 0;
  private static final int METRICS = 1;
  private static final int TIMES = 2;

  private static final int BLOCK_BITS = 38;
  private static final int MOST_HELD_BYTES = 32 << 20;
  private static final int BYTES_PER_GROUP = 250;

  /** Rows about the same metrics have the same array. */
  private record Group(Binary series, long block, int[] metrics, BitSet empty) {}

  private final Map<Group, LongArrayList> held = new HashMap<>();

  static long blockOf(Row record) {
    return record.getLong(BLOCK);
  }

  /** Adds a record's times to the list of each of its metrics. */
  static void unpack(Row record, List<LongArrayList> ofMetric) {
    LongBuffer packed = record.getText(TIMES).toByteBuffer().asLongBuffer();
    long[] times = new long[packed.remaining()];
    packed.get(times);
    IntBuffer metrics = record.getText(METRICS).toByteBuffer().asIntBuffer();
    while (metrics.hasRemaining()) {
      ofMetric.get(metrics.get()).addAll(LongArrayList.wrap(times));
    }
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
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
      Group group = new Group(sample.getText(SampleFile.NAME), time >> BLOCK_BITS, metrics, empty);
      held.computeIfAbsent(group, unused -> new LongArrayList()).add(time);
      if (++times * Long.BYTES + (long) held.size() * BYTES_PER_GROUP > MOST_HELD_BYTES) {
        release(task, count);
        times = 0;
      }
    }
    release(task, count);
  }

  private void release(Context task, int count) throws IOException, InterruptedException {
    SortKey key = new SortKey();
    Row record = new Row(TIMES + 1);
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
      record.setLong(BLOCK, group.block());
      record.setText(METRICS, Binary.fromConstantByteBuffer(metrics));
      record.setText(TIMES, Binary.fromConstantByteBuffer(times));
      task.write(
          key.clear().add(group.series()).endPartition().endGroup().add(group.block()), record);
    }
    held.clear();
  }
}
