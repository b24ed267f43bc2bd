// The host build: the kernels behind the few calls of libcuda.so.1 that Myrmex makes. JCuda loads it
// in place of NVIDIA's driver, so tests run the real launcher and the real kernel source with no GPU.
//
// It is stricter than a driver: fresh memory is poisoned, copies and the ends of buffers are
// checked, and a call needs a current context. The file that HOST_DRIVER_STATE names says what
// machine to pretend: "driver-version devices compute-major free-bytes", and optionally the number of
// launches after which the GPU is broken.

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "warp.h"
// After the header that stands in for CUDA's own.
#include "ants.cu"
#include "centroids.cu"
#include "gather.cu"
#include "packing.cu"

constexpr size_t SHARED_BYTES = 48 << 10;
i64 shared_state[SHARED_BYTES / sizeof(i64)];

namespace {

enum Result {
  SUCCESS = 0,
  INVALID_VALUE = 1,
  OUT_OF_MEMORY = 2,
  NO_DEVICE = 100,
  INVALID_IMAGE = 200,
  INVALID_CONTEXT = 201,
  NOT_FOUND = 500,
  ILLEGAL_ADDRESS = 700,
  LAUNCH_FAILED = 719,
};
enum Attribute { MULTIPROCESSOR_COUNT = 16, COMPUTE_CAPABILITY_MAJOR = 75 };

constexpr char POISON = 0x5a;
constexpr size_t GUARD_BYTES = 256;

struct Machine {
  int version = 12040, devices = 1, major = 9;
  size_t free_bytes = 1 << 30;
  size_t good_launches = -1;
};

std::mutex lock;
std::map<char*, size_t> buffers;
thread_local bool context_is_current;
int handle;
size_t launches;

Machine machine() {
  Machine m;
  if (const char* file = getenv("HOST_DRIVER_STATE")) {
    std::ifstream(file) >> m.version >> m.devices >> m.major >> m.free_bytes >> m.good_launches;
  }
  return m;
}

size_t free_bytes() {
  size_t left = machine().free_bytes;
  for (auto [start, bytes] : buffers) left -= std::min(left, bytes);
  return left;
}

bool is_poison(const char* start, size_t bytes) {
  return std::all_of(start, start + bytes, [](char c) { return c == POISON; });
}

bool guards_are_whole() {
  return std::all_of(buffers.begin(), buffers.end(), [](auto buffer) {
    return is_poison(buffer.first + buffer.second, GUARD_BYTES);
  });
}

Result copy(void* to, const void* from, char* on_device, size_t bytes) {
  std::lock_guard held(lock);
  if (!context_is_current) return INVALID_CONTEXT;
  auto buffer = buffers.upper_bound(on_device);
  if (buffer == buffers.begin()) return INVALID_VALUE;
  --buffer;
  if (on_device + bytes > buffer->first + buffer->second) return INVALID_VALUE;
  memcpy(to, from, bytes);
  return SUCCESS;
}

// As a driver does, takes each parameter's size from the kernel's own signature.
template <typename... Parameters>
void call(void (*kernel)(Parameters...), void** values) {
  [&]<size_t... I>(std::index_sequence<I...>) {
    kernel(*static_cast<Parameters*>(values[I])...);
  }(std::index_sequence_for<Parameters...>());
}

using Kernel = void (*)(void**);
const std::map<std::string, Kernel> kernels = {
    {"walk_ants", [](void** values) { call(walk_ants, values); }},
    {"find_nearest", [](void** values) { call(find_nearest, values); }},
    {"gather_rows", [](void** values) { call(gather_rows, values); }},
    {"walk_packers", [](void** values) { call(walk_packers, values); }},
};

}  // namespace

extern "C" {

Result cuInit(unsigned) { return machine().devices ? SUCCESS : NO_DEVICE; }
Result cuDriverGetVersion(int* version) { return *version = machine().version, SUCCESS; }
Result cuDeviceGetCount(int* count) { return *count = machine().devices, SUCCESS; }

Result cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return ordinal < machine().devices ? SUCCESS : INVALID_VALUE;
}

Result cuDeviceGetName(char* name, int length, int device) {
  snprintf(name, length, "host build %d", device);
  return SUCCESS;
}

Result cuDeviceGetAttribute(int* value, int attribute, int) {
  *value = attribute == COMPUTE_CAPABILITY_MAJOR ? machine().major
           : attribute == MULTIPROCESSOR_COUNT   ? 1
                                                 : 0;
  return SUCCESS;
}

Result cuDevicePrimaryCtxRetain(void** context, int) { return *context = &handle, SUCCESS; }
Result cuDevicePrimaryCtxRelease_v2(int) { return context_is_current = false, SUCCESS; }
Result cuCtxSetCurrent(void* context) { return context_is_current = context == &handle, SUCCESS; }
Result cuCtxSynchronize() { return context_is_current ? SUCCESS : INVALID_CONTEXT; }

// A module is the kernel that its PTX names.
Result cuModuleLoadData(const Kernel** module, const char* ptx) {
  if (!context_is_current) return INVALID_CONTEXT;
  for (auto& [name, kernel] : kernels) {
    if (strstr(ptx, (".entry " + name + "(").c_str())) return *module = &kernel, SUCCESS;
  }
  return INVALID_IMAGE;
}

Result cuModuleGetFunction(const Kernel** function, const Kernel* module, const char* name) {
  *function = module;
  return kernels.contains(name) && &kernels.at(name) == module ? SUCCESS : NOT_FOUND;
}

Result cuModuleUnload(void*) { return context_is_current ? SUCCESS : INVALID_CONTEXT; }

Result cuMemGetInfo_v2(size_t* free, size_t* total) {
  std::lock_guard held(lock);
  *free = free_bytes();
  *total = machine().free_bytes;
  return context_is_current ? SUCCESS : INVALID_CONTEXT;
}

Result cuMemAlloc_v2(char** start, size_t bytes) {
  std::lock_guard held(lock);
  if (!context_is_current) return INVALID_CONTEXT;
  if (bytes == 0) return INVALID_VALUE;
  if (bytes > free_bytes()) return OUT_OF_MEMORY;
  *start = static_cast<char*>(memset(malloc(bytes + GUARD_BYTES), POISON, bytes + GUARD_BYTES));
  buffers[*start] = bytes;
  return SUCCESS;
}

Result cuMemFree_v2(char* start) {
  std::lock_guard held(lock);
  if (!buffers.erase(start)) return INVALID_VALUE;
  free(start);
  return SUCCESS;
}

Result cuMemcpyHtoD_v2(char* to, const void* from, size_t bytes) { return copy(to, from, to, bytes); }
Result cuMemcpyDtoH_v2(void* to, char* from, size_t bytes) { return copy(to, from, from, bytes); }

Result cuLaunchKernel(const Kernel* kernel, unsigned blocks, unsigned, unsigned, unsigned threads, unsigned,
                      unsigned, unsigned shared_bytes, void*, void** parameters, void**) {
  std::lock_guard held(lock);
  if (!context_is_current) return INVALID_CONTEXT;
  if (blocks == 0 || threads != warp::LANES || shared_bytes > SHARED_BYTES) return INVALID_VALUE;
  if (++launches > machine().good_launches) return LAUNCH_FAILED;
  char* shared = reinterpret_cast<char*>(shared_state);
  for (unsigned block = 0; block < blocks; block++) {
    memset(shared, POISON, SHARED_BYTES);
    if (!warp::run(block, [&] { (*kernel)(parameters); })) return LAUNCH_FAILED;
    if (!is_poison(shared + shared_bytes, SHARED_BYTES - shared_bytes)) return ILLEGAL_ADDRESS;
  }
  return guards_are_whole() ? SUCCESS : ILLEGAL_ADDRESS;
}

}  // extern "C"
