// The few calls of libcuda.so.1 that Myrmex makes. JCuda loads this in place of NVIDIA's driver, so
// the real launchers run the PTX that ships, with no GPU.
//
// It is stricter than a driver: see memory.h. A fault's cause goes to stderr, and cuGetErrorString
// gives the last one. The file that STAND_IN_STATE names says what machine to pretend:
// "driver-version devices compute-major free-bytes", and optionally the number of launches after
// which the GPU is broken, and its multiprocessors.

#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <list>
#include <mutex>

#include "warp.h"

namespace {

enum Attribute { MULTIPROCESSOR_COUNT = 16, COMPUTE_CAPABILITY_MAJOR = 75 };

constexpr u64 MOST_SHARED_BYTES = 48 << 10;

struct Machine {
  int version = 12040, devices = 1, major = 9;
  u64 bytes = u64(1) << 32;
  u64 good_launches = ~u64(0);
  int multiprocessors = 1;
};

std::mutex lock;
Memory memory;
std::list<Program> modules;
u64 launches;
int context;
thread_local bool context_is_current;
thread_local std::string last_cause;

Machine machine() {
  Machine m;
  const char* path = getenv("STAND_IN_STATE");
  if (FILE* file = path ? fopen(path, "r") : nullptr) {
    int fields = fscanf(file, "%d %d %d %" SCNu64 " %" SCNu64 " %d", &m.version, &m.devices, &m.major, &m.bytes,
                        &m.good_launches, &m.multiprocessors);
    fclose(file);
    if (fields < 4) fprintf(stderr, "stand-in driver: %s has fewer than four numbers\n", path);
  }
  return m;
}

u64 free_bytes() {
  u64 all = machine().bytes;
  return all - std::min(all, memory.allocated_bytes());
}

// Runs a call that needs a context. Each is an epoch of its own, so none races with another.
template <typename Call>
Result in_context(Call call) {
  std::lock_guard held(lock);
  try {
    if (!context_is_current) throw Fault{INVALID_CONTEXT, "the thread has no current context"};
    memory.epochs.start_launch();
    call();
    return SUCCESS;
  } catch (const Fault& fault) {
    last_cause = fault.cause;
    fprintf(stderr, "stand-in driver: %s\n", fault.cause.c_str());
    return fault.result;
  }
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

Result cuInit(unsigned) { return machine().devices ? SUCCESS : NO_DEVICE; }
Result cuDriverGetVersion(int* version) { return *version = machine().version, SUCCESS; }
Result cuDeviceGetCount(int* count) { return *count = machine().devices, SUCCESS; }
Result cuGetErrorString(Result, const char** text) { return *text = last_cause.c_str(), SUCCESS; }

Result cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return ordinal < machine().devices ? SUCCESS : INVALID_VALUE;
}

Result cuDeviceGetName(char* name, int length, int device) {
  snprintf(name, length, "stand-in %d", device);
  return SUCCESS;
}

Result cuDeviceGetAttribute(int* value, int attribute, int) {
  *value = attribute == COMPUTE_CAPABILITY_MAJOR ? machine().major
           : attribute == MULTIPROCESSOR_COUNT   ? machine().multiprocessors
                                                 : 0;
  return SUCCESS;
}

Result cuDevicePrimaryCtxRetain(void** handle, int) { return *handle = &context, SUCCESS; }
Result cuCtxSetCurrent(void* handle) { return context_is_current = handle == &context, SUCCESS; }

// Without the lock, or the time of another thread's launch would count toward this one's.
Result cuCtxSynchronize() { return context_is_current ? SUCCESS : INVALID_CONTEXT; }

Result cuModuleLoadData(const Program** module, const char* ptx) {
  return in_context([&] { *module = &modules.emplace_back(parse(ptx)); });
}

Result cuModuleGetFunction(const Program** function, const Program* module, const char* name) {
  *function = module;
  return module->name == name ? SUCCESS : NOT_FOUND;
}

Result cuMemGetInfo_v2(size_t* free, size_t* total) {
  return in_context([&] {
    *free = free_bytes();
    *total = machine().bytes;
  });
}

Result cuMemAlloc_v2(u64* address, size_t bytes) {
  return in_context([&] {
    if (bytes == 0) throw Fault{INVALID_VALUE, "an allocation of 0 bytes"};
    if (bytes > free_bytes()) throw Fault{OUT_OF_MEMORY, "no room for " + std::to_string(bytes) + " bytes"};
    *address = memory.allocate(bytes);
  });
}

Result cuMemFree_v2(u64 address) {
  return in_context([&] { memory.release(address); });
}

Result cuMemcpyHtoD_v2(u64 to, const void* from, size_t bytes) {
  return in_context(
      [&] { memcpy(memory.global(to).write(Memory::offset_of(to), bytes, HOST, memory.epochs), from, bytes); });
}

Result cuMemcpyDtoH_v2(void* to, u64 from, size_t bytes) {
  return in_context(
      [&] { memcpy(to, memory.global(from).read(Memory::offset_of(from), bytes, HOST, memory.epochs), bytes); });
}

Result cuLaunchKernel(const Program* program, unsigned blocks, unsigned grid_y, unsigned grid_z, unsigned threads,
                      unsigned block_y, unsigned block_z, unsigned shared_bytes, void*, void** parameters, void**) {
  return in_context([&] {
    if (blocks == 0 || threads != LANES || grid_y * grid_z * block_y * block_z != 1) {
      throw Fault{INVALID_VALUE, "the stand-in runs only a row of blocks of one warp each"};
    }
    if (program->static_shared_bytes + shared_bytes > MOST_SHARED_BYTES) {
      throw Fault{INVALID_VALUE, "too much shared memory"};
    }
    if (++launches > machine().good_launches) throw Fault{LAUNCH_FAILED, "the GPU is broken, as was asked"};
    Warp warp(*program, memory, blocks, shared_bytes, parameters);
    memory.epochs.start_launch();
    for (unsigned block = 0; block < blocks; block++) warp.run(block);
  });
}

}  // extern "C"
#pragma GCC visibility pop
