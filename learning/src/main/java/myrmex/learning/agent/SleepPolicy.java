package myrmex.learning.agent;

import java.io.Serializable;
import myrmex.learning.sleep.Outcome;
import myrmex.learning.sleep.Replay;
import myrmex.learning.sleep.Site;
import myrmex.learning.sleep.SleepEpisode;
import myrmex.learning.sleep.Thermostat;

/**
 * The agent, with the prices at which it keeps to the limits on heat and on waits.
 *
 * @param waitW the power that one job which is held up is as bad as
 */
public record SleepPolicy(Agent agent, Thermostat.Price heat, double waitW)
    implements Serializable {
  AgentController start(Site site, Replay replay) {
    return new AgentController(this, site, replay);
  }

  /** At a site that the rules have prepared. */
  public Outcome run(Site site, Replay replay) {
    return SleepEpisode.run(site, replay.arrivals(), start(site, replay));
  }

  public SleepPolicy at(double otherWaitW) {
    return new SleepPolicy(agent, heat, otherWaitW);
  }

  public SleepPolicy with(Agent other) {
    return new SleepPolicy(other, heat, waitW);
  }
}
