/** The cluster stage: k-means, a MapReduce job to a round. */
@NullMarked
package myrmex.jobs.cluster;

import org.jspecify.annotations.NullMarked;
