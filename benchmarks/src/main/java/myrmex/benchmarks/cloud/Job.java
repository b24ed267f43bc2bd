package myrmex.benchmarks.cloud;

/** A task, in seconds at speed 1. With no request at all it takes a whole VM. */
record Job(String id, double seconds, double cpu, double memory, double release) {
  boolean takesWholeVm() {
    return cpu == 0 && memory == 0;
  }

  double cpuOn(Vm vm) {
    return takesWholeVm() ? vm.cpu() : cpu;
  }

  double memoryOn(Vm vm) {
    return takesWholeVm() ? vm.memory() : memory;
  }

  /** Infinite if it does not fit. */
  double timeOn(Vm vm) {
    return cpu <= vm.cpu() && memory <= vm.memory()
        ? seconds / vm.speed()
        : Double.POSITIVE_INFINITY;
  }
}
