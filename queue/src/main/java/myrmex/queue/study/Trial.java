package myrmex.queue.study;

import java.io.Serializable;

/**
 * One replay of a study.
 *
 * @param policy its name
 * @param load how many times as fast as in the log the jobs arrive
 */
public record Trial(long cores, String policy, double load) implements Serializable {}
