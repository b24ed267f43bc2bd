package myrmex.jobs.generate;

import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * Where a line belongs: its file, its time, its block and its number in the block. No two lines
 * share a key, so the sorted order does not depend on which task made them. No part is negative, so
 * the order of the bytes is the order of the numbers.
 */
final class LineKey {
  private static final int BYTES = Integer.BYTES + Long.BYTES + Integer.BYTES + Integer.BYTES;

  private LineKey() {}

  static BytesWritable of(int file, long time, int block, int number) {
    return new BytesWritable(
        ByteBuffer.allocate(BYTES).putInt(file).putLong(time).putInt(block).putInt(number).array());
  }

  static int fileOf(BytesWritable key) {
    return WritableComparator.readInt(key.getBytes(), 0);
  }

  /** Sends all lines of a file to one reducer. */
  static final class ByFile extends Partitioner<BytesWritable, Text> {
    @Override
    public int getPartition(BytesWritable key, Text line, int reducers) {
      return fileOf(key) % reducers;
    }
  }
}
