package myrmex.etl.mapreduce;

import java.util.List;
import org.apache.hadoop.fs.Path;

/** A file that one map task reads from start to end. */
public interface WholeFile {
  Path path();

  /** What else the task must know about the file. */
  List<String> words();
}
