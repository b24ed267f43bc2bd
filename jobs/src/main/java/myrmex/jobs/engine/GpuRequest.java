package myrmex.jobs.engine;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.ResourceInformation;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** A job's request for GPUs from YARN. */
final class GpuRequest {
  private static final String GPU = ResourceInformation.GPU_URI;

  private GpuRequest() {}

  /**
   * Refuses a request that the cluster cannot grant. The resource type tells: the capacity
   * scheduler does not start with it and a calculator that counts only memory.
   */
  static void check(Configuration job, YarnClient yarn) throws IOException, YarnException {
    for (String prefix :
        List.of(MRJobConfig.MAP_RESOURCE_TYPE_PREFIX, MRJobConfig.REDUCE_RESOURCE_TYPE_PREFIX)) {
      if (!job.getTrimmed(prefix + GPU, "0").equals("0")
          && yarn.getResourceTypeInfo().stream().noneMatch(type -> type.getName().equals(GPU))) {
        throw new BadInputException(
            ("%s asks for a GPU, but this cluster's YARN hands out none. Leave it out, or have %s"
                    + " added to yarn.resource-types, with the DominantResourceCalculator.")
                .formatted(prefix + GPU, GPU));
      }
    }
  }
}
