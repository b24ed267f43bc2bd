// Puts chosen rows side by side, one warp to a row, so that one transfer brings them all to the
// host. After a change here, run gpu-kernels/build-ptx.

#include "common.cuh"

extern "C" __global__ void __launch_bounds__(WARP)
    gather_rows(int length, const int* __restrict__ rows, const int* __restrict__ from, int* __restrict__ to) {
  warp_copy(to + i64(blockIdx.x) * length, from + i64(rows[blockIdx.x]) * length, length);
}
