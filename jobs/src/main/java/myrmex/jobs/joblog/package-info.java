/** The tables of a job log, as {@code usage} and {@code replay} read them. */
@NullMarked
package myrmex.jobs.joblog;

import org.jspecify.annotations.NullMarked;
