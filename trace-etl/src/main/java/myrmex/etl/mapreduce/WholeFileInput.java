package myrmex.etl.mapreduce;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Gives each of a list of files a map task. Files are never split: gzip allows no split, and a
 * line's number is known only from the start of its file.
 */
public abstract class WholeFileInput<K, V> extends InputFormat<K, V> {
  private static final String FILES = "myrmex.etl.files";

  /** Lists the files of a job. Base64 keeps the configuration from interpreting their names. */
  protected static void setFiles(Job job, List<? extends WholeFile> files) throws IOException {
    DataOutputBuffer out = new DataOutputBuffer();
    out.writeInt(files.size());
    for (WholeFile file : files) {
      new Split(file).write(out);
    }
    byte[] bytes = Arrays.copyOf(out.getData(), out.getLength());
    job.getConfiguration().set(FILES, Base64.getEncoder().encodeToString(bytes));
  }

  @Override
  public final List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    byte[] bytes = Base64.getDecoder().decode(conf.get(FILES));
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, bytes.length);
    Split[] splits = new Split[in.readInt()];
    for (int i = 0; i < splits.length; i++) {
      splits[i] = new Split();
      splits[i].readFields(in);
      splits[i].locate(conf);
    }
    Path[] paths = Arrays.stream(splits).map(Split::path).toArray(Path[]::new);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), paths, conf);
    return List.of(splits);
  }

  /** One file. Its length and hosts matter only to the driver, and do not travel. */
  static final class Split extends InputSplit implements Writable, WholeFile {
    private String uri = "";
    private List<String> words = List.of();
    private long length;
    private String[] hosts = {};

    Split() {}

    Split(WholeFile file) {
      uri = file.path().toUri().toString();
      words = file.words();
    }

    private void locate(Configuration conf) throws IOException {
      FileSystem fs = path().getFileSystem(conf);
      FileStatus status = fs.getFileStatus(path());
      length = status.getLen();
      BlockLocation[] blocks = fs.getFileBlockLocations(status, 0, 1);
      hosts = blocks.length == 0 ? hosts : blocks[0].getHosts();
    }

    @Override
    public Path path() {
      return new Path(URI.create(uri));
    }

    @Override
    public List<String> words() {
      return words;
    }

    @Override
    public long getLength() {
      return length;
    }

    @Override
    public String[] getLocations() {
      return hosts;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      Text.writeString(out, uri);
      WritableUtils.writeStringArray(out, words.toArray(String[]::new));
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      uri = Text.readString(in);
      words = List.of(WritableUtils.readStringArray(in));
    }

    @Override
    public String toString() {
      return uri;
    }
  }
}
