package myrmex.jobs.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.Progress;

/** The map output of an {@link InMemoryRun}: serialized, partitioned and sorted as Hadoop would. */
final class MemoryShuffle {
  /** The headers of a pair and of its array, and a reference to it. */
  private static final int OVERHEAD_BYTES = 48;

  /** Tasks add to the shared total in steps of this size, so that they rarely contend for it. */
  private static final int BYTES_PER_UPDATE = 1 << 16;

  /** Ends a map task once the output of all has passed the limit. */
  static final class FullException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private record Pair(byte[] bytes, int keyLength) {}

  /** By reducer, then by map task. */
  private final List<List<List<Pair>>> pairs;

  private final AtomicLong bytesLeft;

  MemoryShuffle(int maps, int reducers, long limitBytes) {
    this.bytesLeft = new AtomicLong(limitBytes);
    this.pairs =
        Stream.generate(() -> Stream.<List<Pair>>generate(ArrayList::new).limit(maps).toList())
            .limit(reducers)
            .toList();
  }

  /** Takes the output of one map task, whose keys and values are {@link Writable}. */
  <K, V> RecordWriter<K, V> writerOf(int map, Partitioner<K, V> partitioner) {
    return new RecordWriter<>() {
      private final DataOutputBuffer buffer = new DataOutputBuffer();
      private long unreportedBytes;

      @Override
      public void write(K key, V value) throws IOException {
        ((Writable) key).write(buffer.reset());
        int keyLength = buffer.getLength();
        ((Writable) value).write(buffer);
        byte[] bytes = Arrays.copyOf(buffer.getData(), buffer.getLength());
        int reducer = partitioner.getPartition(key, value, pairs.size());
        pairs.get(reducer).get(map).add(new Pair(bytes, keyLength));
        unreportedBytes += bytes.length + OVERHEAD_BYTES;
        if (unreportedBytes > BYTES_PER_UPDATE) {
          report();
        }
      }

      @Override
      public void close(TaskAttemptContext task) {
        report();
      }

      private void report() {
        if (bytesLeft.addAndGet(-unreportedBytes) < 0) {
          throw new FullException();
        }
        unreportedBytes = 0;
      }
    };
  }

  /** The input of one reducer, once all map tasks have ended. */
  RawKeyValueIterator sorted(int reducer, RawComparator<?> order) {
    Iterator<Pair> sorted =
        pairs.get(reducer).stream()
            .flatMap(Collection::stream)
            .sorted((a, b) -> order.compare(a.bytes, 0, a.keyLength, b.bytes, 0, b.keyLength))
            .toList()
            .iterator();
    return new RawKeyValueIterator() {
      private final DataInputBuffer key = new DataInputBuffer();
      private final DataInputBuffer value = new DataInputBuffer();

      @Override
      public boolean next() {
        if (!sorted.hasNext()) {
          return false;
        }
        Pair pair = sorted.next();
        key.reset(pair.bytes, 0, pair.keyLength);
        value.reset(pair.bytes, pair.keyLength, pair.bytes.length - pair.keyLength);
        return true;
      }

      @Override
      public DataInputBuffer getKey() {
        return key;
      }

      @Override
      public DataInputBuffer getValue() {
        return value;
      }

      @Override
      public Progress getProgress() {
        return new Progress();
      }

      @Override
      public void close() {}
    };
  }
}
