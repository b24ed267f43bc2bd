package myrmex.etl.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import myrmex.etl.table.Row;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * The key of every secondary sort: numbers and texts, laid out so that their order is that of the
 * bytes. Its first parts choose the reducer, and some more make the group of one call of it.
 */
public final class SortKey implements WritableComparable<SortKey> {
  /** The longest id or name that a parser lets through, in characters. */
  public static final int LONGEST_NAME = 1024;

  /** The key's length and the group's, two bytes each. */
  private static final int HEADER = 4;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final int MOST_DIGITS = 19;

  private byte[] bytes = new byte[64];
  private int end = HEADER;
  private int partitionEnd = HEADER;
  private int groupEnd = HEADER;

  /** Makes a job sort, group and partition by this key, with rows as its values. */
  public static void sortBy(Job job) {
    job.setMapOutputKeyClass(SortKey.class);
    job.setMapOutputValueClass(Row.class);
    job.setPartitionerClass(ByStart.class);
    job.setSortComparatorClass(Order.class);
    job.setGroupingComparatorClass(SameGroup.class);
  }

  public SortKey clear() {
    end = HEADER;
    return this;
  }

  public SortKey add(long number) {
    bytes = ByteArrays.grow(bytes, end + Long.BYTES);
    LONGS.set(bytes, end, number ^ Long.MIN_VALUE);
    end += Long.BYTES;
    return this;
  }

  /** Adds a text, which holds no NUL. */
  public SortKey add(Binary text) {
    bytes = ByteArrays.grow(bytes, end + text.length() + 1);
    System.arraycopy(text.getBytesUnsafe(), 0, bytes, end, text.length());
    end += text.length();
    bytes[end++] = 0;
    return this;
  }

  /** Adds a number that is not negative as the text of its digits. */
  public SortKey addDigits(long number) {
    bytes = ByteArrays.grow(bytes, end + MOST_DIGITS + 1);
    int last = end + MOST_DIGITS;
    int first = last;
    do {
      bytes[--first] = (byte) ('0' + number % 10);
      number /= 10;
    } while (number > 0);
    System.arraycopy(bytes, first, bytes, end, last - first);
    end += last - first;
    bytes[end++] = 0;
    return this;
  }

  /** Keys that agree up to here go to one reducer. */
  public SortKey endPartition() {
    partitionEnd = end;
    return this;
  }

  /** Keys that agree up to here go to one call of the reducer. */
  public SortKey endGroup() {
    groupEnd = end;
    return this;
  }

  /** Drops the parts that follow the group. */
  public SortKey backToGroup() {
    end = groupEnd;
    return this;
  }

  /** The last part, which is a number. */
  public long lastNumber() {
    return (long) LONGS.get(bytes, end - Long.BYTES) ^ Long.MIN_VALUE;
  }

  /** The parts of the group, all of which are texts. */
  public List<String> groupTexts() {
    return List.of(new String(bytes, HEADER, groupEnd - HEADER - 1, UTF_8).split("\0", -1));
  }

  public SortKey copy() {
    SortKey copy = new SortKey();
    copy.bytes = Arrays.copyOf(bytes, end + Long.BYTES);
    copy.end = end;
    copy.partitionEnd = partitionEnd;
    copy.groupEnd = groupEnd;
    return copy;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    SHORTS.set(bytes, 0, (short) end);
    SHORTS.set(bytes, 2, (short) groupEnd);
    out.write(bytes, 0, end);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    in.readFully(bytes, 0, HEADER);
    end = (short) SHORTS.get(bytes, 0);
    groupEnd = (short) SHORTS.get(bytes, 2);
    bytes = ByteArrays.grow(bytes, end);
    in.readFully(bytes, HEADER, end - HEADER);
  }

  @Override
  public int compareTo(SortKey other) {
    return Arrays.compareUnsigned(bytes, HEADER, end, other.bytes, HEADER, other.end);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SortKey key
        && Arrays.equals(bytes, HEADER, end, key.bytes, HEADER, key.end);
  }

  @Override
  public int hashCode() {
    return hashUpTo(end);
  }

  private int hashUpTo(int limit) {
    long hash = 0;
    int at = HEADER;
    for (; at + Long.BYTES <= limit; at += Long.BYTES) {
      hash = HashCommon.mix(hash + (long) LONGS.get(bytes, at));
    }
    for (; at < limit; at++) {
      hash = 31 * hash + bytes[at];
    }
    return (int) HashCommon.murmurHash3(hash);
  }

  /** Sorts by the whole key. */
  public static final class Order extends WritableComparator {
    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      return compareBytes(
          a, startA + HEADER, lengthA - HEADER, b, startB + HEADER, lengthB - HEADER);
    }
  }

  /** Compares the groups alone. */
  public static final class SameGroup extends WritableComparator {
    @Override
    public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
      int groupA = readUnsignedShort(a, startA + 2) - HEADER;
      int groupB = readUnsignedShort(b, startB + 2) - HEADER;
      return compareBytes(a, startA + HEADER, groupA, b, startB + HEADER, groupB);
    }
  }

  /** Chooses the reducer. */
  static final class ByStart extends Partitioner<SortKey, Row> {
    @Override
    public int getPartition(SortKey key, Row row, int reducers) {
      return Math.floorMod(key.hashUpTo(key.partitionEnd), reducers);
    }
  }
}
