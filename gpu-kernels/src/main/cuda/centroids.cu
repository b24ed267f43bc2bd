// Finds each shape's nearest centroid, one warp to a shape. JavaCentroids.java is its twin. After a
// change here, run gpu-kernels/build-ptx.
//
// Both add up in one order and round after every operation, so they give the same bits: lane n
// takes the points n, n + 32 and so on, and the lanes' sums are then added in pairs.

#include "common.cuh"

// Every lane gets the result.
__device__ inline double squared_distance(const double* a, const double* b, int points) {
  double sum = 0;
  for (int point = threadIdx.x; point < points; point += WARP) {
    double difference = a[point] - b[point];
    sum = __dadd_rn(sum, __dmul_rn(difference, difference));  // The compiler never fuses these.
  }
  return warp_sum(sum);
}

// A tie goes to the lowest number.
extern "C" __global__ void __launch_bounds__(WARP)
    find_nearest(int first_shape, int points, int clusters, const double* centres, const double* shapes,
                 int* nearest, double* distances) {
  i64 number = first_shape + blockIdx.x;
  const double* shape = shapes + number * points;
  int best = 0;
  double least = squared_distance(shape, centres, points);
  for (int cluster = 1; cluster < clusters; cluster++) {
    double distance = squared_distance(shape, centres + cluster * points, points);
    if (distance < least) {
      best = cluster;
      least = distance;
    }
  }
  if (threadIdx.x == 0) {
    nearest[number] = best;
    distances[number] = least;
  }
}
