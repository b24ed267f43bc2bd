package myrmex.grid.economy;

/**
 * A job with its deadline and budget.
 *
 * @param number from 0, in order of arrival
 * @param work the seconds that it takes at speed 1
 * @param deadline the second by which it must end
 */
public record JobRequest(int number, double arrival, double work, double deadline, double budget) {}
