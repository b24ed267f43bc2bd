package myrmex.learning.room;

import java.io.Serializable;

/**
 * A job of the log, as a room replays it.
 *
 * @param day of its submission, counted from the log's time 0
 * @param steps how long it runs
 * @param utilisation of its cores, from 0 to 1. Like {@code steps}, no policy sees it.
 * @param expectedUtilisation what could be expected when it was submitted
 */
public record JobRequest(
    long day, int stepOfDay, int steps, int cores, float utilisation, float expectedUtilisation)
    implements Serializable {}
