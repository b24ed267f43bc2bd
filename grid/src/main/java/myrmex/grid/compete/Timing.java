package myrmex.grid.compete;

/**
 * In seconds.
 *
 * @param match what a scheduler needs to weigh one task against every element
 * @param message how long a message travels
 * @param handling what a scheduler needs to read one
 */
record Timing(double match, double message, double handling) {}
