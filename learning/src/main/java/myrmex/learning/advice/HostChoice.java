package myrmex.learning.advice;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.learning.agent.PresentSite;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.TrainedPolicy;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.Placement;
import myrmex.learning.room.PresentRoom;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.ServerNow;
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.sleep.DemandForecast;
import myrmex.learning.sleep.RecentDemand;
import myrmex.learning.sleep.Run;
import myrmex.learning.sleep.Site;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalModel;
import org.jspecify.annotations.Nullable;

/**
 * A stored policy's hosts for one job.
 *
 * @param states by name. Only a server that is in both this and the model is chosen.
 */
public record HostChoice(
    ThermalModel model, TrainedPolicy trained, Map<String, ServerNow> states, int coresPerServer) {
  /**
   * The job, and what a policy for a sleeping room also wants to know.
   *
   * @param utilisation as expected, from 0 to 1, like {@code seconds}
   * @param jobsPerHour that were submitted lately; null for as many as in training
   * @param timeS from 1970, on the clock of the job log
   */
  public record Request(
      int cores,
      double utilisation,
      int seconds,
      double offsetC,
      @Nullable Double jobsPerHour,
      long timeS) {}

  /** The listed servers that the model lacks. */
  public List<String> unknown() {
    Set<String> known = model.servers().stream().map(ServerModel::name).collect(Collectors.toSet());
    return states.keySet().stream().filter(name -> !known.contains(name)).toList();
  }

  /**
   * The cores on each host.
   *
   * @throws BadInputException if too few are free, or a scheduler would misread a name
   */
  public Map<String, Integer> hosts(Request job) {
    List<ServerModel> listed =
        model.servers().stream().filter(server -> states.containsKey(server.name())).toList();
    if (listed.isEmpty()) {
      throw new BadInputException(
          "--servers lists none of the model's servers, which have names such as %s."
              .formatted(BadInputException.quote(model.servers().get(0).name())));
    }
    NodeNames.require(listed.stream().map(ServerModel::name).toList(), Scheduler.SLURM);
    List<ServerNow> now =
        listed.stream().map(server -> Objects.requireNonNull(states.get(server.name()))).toList();
    int free = now.stream().mapToInt(ServerNow::freeCores).sum();
    if (free < job.cores()) {
      throw new BadInputException(
          "the job asks for %,d cores, and the servers that the model knows have %,d free."
              .formatted(job.cores(), free));
    }
    RoomSize size = new RoomSize(1, listed.size(), coresPerServer);
    float used = (float) job.utilisation();
    Scenario scenario =
        new Scenario(
            new ThermalModel(model.units(), model.perInletC(), listed, coresPerServer),
            size,
            trained.cooling(),
            trained.reward(),
            List.of(new JobRequest(0, 0, 1, job.cores(), used, used)),
            UtilisationDrift.NONE,
            Math.max(0.01, 1 - (double) (free - job.cores()) / size.cores()),
            1);
    Map<String, Integer> hosts = new LinkedHashMap<>();
    if (trained instanceof SleepAllocator sleeping) {
      Site site =
          sleeping
              .rules()
              .prepare(Site.ofLearned(scenario, listed, sleeping.inlet(), sleeping.assumed()));
      DemandForecast forecast = sleeping.rules().forecast();
      Double jobsPerHour = job.jobsPerHour();
      float[] recent =
          RecentDemand.steady(
              jobsPerHour == null ? forecast.meanRate() : jobsPerHour / listed.size(),
              forecast.serversPerJob(),
              job.timeS());
      for (Run.Part part :
          new PresentSite(site, now, job.offsetC(), recent)
              .place(sleeping.policy(), forecast, job.cores(), job.utilisation(), job.seconds())) {
        hosts.merge(site.server(part.server()).name(), part.cores(), Integer::sum);
      }
    } else {
      for (Placement part :
          PresentRoom.place(scenario, now, ((Allocator) trained).network().policy())) {
        hosts.merge(listed.get(part.server()).name(), part.part().cores(), Integer::sum);
      }
    }
    return hosts;
  }
}
