package myrmex.grid.resources;

import java.io.Serializable;
import java.util.List;

/** How the resources of a site change speed, leave and join. */
public interface ChangeModel extends Serializable {
  /**
   * The resources as they change.
   *
   * @param steady the resources at their full speeds
   * @param runSeconds how long the work would take on those
   */
  List<Resource> applyTo(List<Resource> steady, double runSeconds, long seed);
}
