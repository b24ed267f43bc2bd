package myrmex.grid.replanning;

import java.util.ArrayList;
import java.util.List;
import myrmex.grid.execution.ExecutionResult;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;

/** One execution of a workflow, with the resources that it ran on. */
public record ExecutedSchedule(DagPolicy policy, List<Resource> resources, ExecutionResult result) {
  /** The resource's speed at time 0, and then each change up to the end of the workflow. */
  public List<Step> speedsOf(Resource resource) {
    List<Step> speeds = new ArrayList<>(List.of(new Step(0, 0)));
    for (Step step : resource.steps()) {
      if (step.time() > result.makespan()) {
        break;
      }
      if (step.time() <= 0) {
        speeds.set(0, new Step(0, step.speed()));
      } else {
        speeds.add(step);
      }
    }
    return speeds;
  }

  /** How many the resources had while the workflow ran. */
  public long changes() {
    return resources.stream().mapToLong(resource -> speedsOf(resource).size() - 1).sum();
  }
}
