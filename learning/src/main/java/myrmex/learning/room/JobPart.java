package myrmex.learning.room;

/**
 * What a policy knows of the part of a job that it is to place on one server.
 *
 * @param jobCores those of the whole job
 * @param expectedUtilisation from 0 to 1
 */
public record JobPart(int cores, int jobCores, double expectedUtilisation) {}
