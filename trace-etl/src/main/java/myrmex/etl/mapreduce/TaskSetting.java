package myrmex.etl.mapreduce;

import java.io.Serializable;
import java.util.Base64;
import java.util.Optional;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** A value that the driver gives the tasks of a job, in its configuration, by the value's class. */
public final class TaskSetting {
  private TaskSetting() {}

  public static void put(Job job, Serializable value) {
    job.getConfiguration().set(value.getClass().getName(), encode(value));
  }

  public static <T extends Serializable> T get(Configuration conf, Class<T> type) {
    return find(conf, type).orElseThrow();
  }

  public static <T extends Serializable> Optional<T> find(Configuration conf, Class<T> type) {
    return Optional.ofNullable(conf.get(type.getName())).map(text -> decode(text, type));
  }

  public static String encode(Serializable value) {
    return Base64.getEncoder().encodeToString(SerializationUtils.serialize(value));
  }

  public static <T extends Serializable> T decode(String text, Class<T> type) {
    return type.cast(SerializationUtils.deserialize(Base64.getDecoder().decode(text)));
  }
}
