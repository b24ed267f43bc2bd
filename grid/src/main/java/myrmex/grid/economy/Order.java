package myrmex.grid.economy;

/**
 * A job as its user hands it in.
 *
 * @param work the seconds that it takes at speed 1
 * @param deadline the second by which it must end
 */
record Order(int number, double arrival, double work, double deadline, double budget) {}
