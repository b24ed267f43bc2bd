package myrmex.grid.compete;

/**
 * The overheads of scheduling, in seconds.
 *
 * @param match to evaluate one task on every element
 * @param message for a message to arrive
 * @param handling to read a message
 */
record Overheads(double match, double message, double handling) {}
