package myrmex.etl.derive;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.apache.parquet.io.api.Binary;

/** The numbers that a reducer carries over a cut, as a cell of text in a state table. */
public final class StateText {
  private StateText() {}

  public static void write(DataOutput state, long... numbers) throws IOException {
    for (long number : numbers) {
      WritableUtils.writeVLong(state, number);
    }
  }

  public static long read(DataInput state) throws IOException {
    return WritableUtils.readVLong(state);
  }

  public static String of(DataOutputBuffer state) {
    return Base64.getEncoder().encodeToString(Arrays.copyOf(state.getData(), state.getLength()));
  }

  public static DataInput open(Binary text) {
    byte[] bytes = Base64.getDecoder().decode(text.getBytesUnsafe());
    DataInputBuffer state = new DataInputBuffer();
    state.reset(bytes, bytes.length);
    return state;
  }
}
