#include "memory.h"

#include <cstring>

// By calloc, so that the pages of a large buffer cost nothing until they are touched.
template <typename T>
Region::Array<T> Region::zeroed(u64 count) {
  Array<T> array(static_cast<T*>(calloc(count + 1, sizeof(T))));
  if (!array) throw Fault{OUT_OF_MEMORY, "the host is out of memory"};
  return array;
}

Region::Region(std::string name, u64 bytes)
    : name(std::move(name)), size(bytes), data(zeroed<char>(bytes)), cells(zeroed<Cell>(bytes >> cell_shift)) {}

void Region::forget() { memset(cells.get(), 0, (size >> cell_shift) * sizeof(Cell)); }

void Region::split_cells() {
  Array<Cell> of_bytes = zeroed<Cell>(size);
  for (u64 byte = 0; byte < size; byte++) of_bytes[byte] = cells[byte >> cell_shift];
  cells = std::move(of_bytes);
  cell_shift = 0;
}

void Region::fail(Result result, const char* what, u64 offset) const {
  throw Fault{result, std::string(what) + ", at byte " + std::to_string(int64_t(offset)) + " of " +
                          std::to_string(size) + " in " + name};
}

u64 Memory::allocate(u64 bytes) {
  regions.push_back(std::make_unique<Region>("global memory", bytes));
  allocated += bytes;
  return start_of(FIRST_GLOBAL + regions.size() - 1);
}

void Memory::release(u64 address) {
  if (offset_of(address) != 0) throw Fault{INVALID_VALUE, "the address is not the start of a buffer"};
  allocated -= global(address).bytes();
  regions[region_of(address) - FIRST_GLOBAL].reset();
}
