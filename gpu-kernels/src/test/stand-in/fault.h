// How the stand-in driver refuses a call.
#pragma once

#include <string>

// NVIDIA's values of CUresult.
enum Result {
  SUCCESS = 0,
  INVALID_VALUE = 1,
  OUT_OF_MEMORY = 2,
  NO_DEVICE = 100,
  INVALID_CONTEXT = 201,
  INVALID_PTX = 218,
  NOT_FOUND = 500,
  ILLEGAL_ADDRESS = 700,
  MISALIGNED_ADDRESS = 716,
  LAUNCH_FAILED = 719,
};

// Thrown anywhere in the stand-in, and caught where a call returns to JCuda.
struct Fault {
  Result result;
  std::string cause;
};
