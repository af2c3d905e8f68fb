// A value that a process shares with the workers that it forks afterwards. It
// outlives their deaths.

#ifndef ASSAY_ISOLATION_SHAREDMEMORY_H
#define ASSAY_ISOLATION_SHAREDMEMORY_H

#include "llvm/Support/ErrorHandling.h"

#include <new>
#include <sys/mman.h>
#include <type_traits>

namespace assay {

template <typename T>
class SharedMemory {
  static_assert(std::is_trivially_destructible_v<T>,
                "a shared value cannot own memory of one process");

public:
  SharedMemory() {
    void *memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
    value = new (memory) T();
  }
  SharedMemory(const SharedMemory &) = delete;
  SharedMemory &operator=(const SharedMemory &) = delete;
  ~SharedMemory() { munmap(value, sizeof(T)); }

  T &operator*() const { return *value; }
  T *operator->() const { return value; }

private:
  T *value;
};

} // namespace assay

#endif // ASSAY_ISOLATION_SHAREDMEMORY_H
