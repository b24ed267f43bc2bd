package myrmex.gpu.centroid;

/** The centroid that is nearest to a shape, and its squared distance. */
public record Nearest(int cluster, double distance) {}
