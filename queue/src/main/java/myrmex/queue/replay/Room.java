package myrmex.queue.replay;

/**
 * The cores that a pool has in service.
 *
 * @param usable those that jobs can fill
 * @param spare the others
 */
record Room(long usable, long spare) {
  /**
   * The usable cores that a job takes. One that needs more than half of them, and so is the only
   * such, has the spare ones too. None takes more than all, since it might never find more.
   */
  long taken(long cores) {
    long overHalf = usable / 2 + 1;
    return cores <= overHalf ? cores : Math.min(usable, Math.max(overHalf, cores - spare));
  }
}
