package myrmex.jobs.launch;

import java.io.File;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/**
 * The Hadoop settings that a workflow gives its Java actions, under Oozie or the embedded runner.
 */
public final class ActionSettings {
  private static final String FILE_PROPERTY = "oozie.action.conf.xml";

  private ActionSettings() {}

  /** Oozie's file repeats Hadoop's defaults, which must not count as the user's choice. */
  public static Configuration configuration() {
    Configuration conf = new Configuration();
    String file = System.getProperty(FILE_PROPERTY);
    if (file != null) {
      Configuration action = new Configuration(false);
      action.addResource(new Path(new File(file).toURI()));
      unusualIn(action).forEach(conf::set);
    }
    return conf;
  }

  /** The settings that differ from those of Hadoop and the site. */
  public static Map<String, String> unusualIn(Configuration conf) {
    Configuration usual = new JobConf();
    Map<String, String> unusual = new TreeMap<>();
    for (Map.Entry<String, String> setting : conf) {
      if (!setting.getValue().equals(usual.getRaw(setting.getKey()))) {
        unusual.put(setting.getKey(), setting.getValue());
      }
    }
    return unusual;
  }
}
