package myrmex.queue.study;

import java.io.Serializable;
import java.util.List;

/**
 * All figures of one set of waits.
 *
 * @param groups in the order of {@link Scorer#groups}
 */
public record Score(QueueFigures all, List<QueueFigures> groups, WeeklySums weekly)
    implements Serializable {}
