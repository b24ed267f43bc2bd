package myrmex.etl.format.google2019;

import myrmex.etl.format.google.TaskEvents;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.table.Row;

/** The events of the 2019 trace, with the codes of 2011: to be queued or enabled is to wait. */
final class InstanceEvents extends TaskEvents {
  /** The files are in no order, so the kind of event decides a tie: a schedule before an end. */
  @Override
  protected void breakTies(Row event, SortKey key) {
    event.setLong(TYPE, Math.max(0, event.getLong(TYPE) - 2));
    event.setLong(TASK, event.getLong(TASK)); // An absent index becomes 0.
    if (event.getLong(MACHINE) == 0) {
      event.setNull(MACHINE);
    }
    key.add(event.getLong(TYPE)).add(event.getLong(MACHINE));
  }
}
