package myrmex.grid.economy;

/**
 * A job with its deadline and budget.
 *
 * @param work the seconds that it takes at speed 1
 * @param deadline the second by which it must end
 */
record JobRequest(int number, double arrival, double work, double deadline, double budget) {}
