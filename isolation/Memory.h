// How much memory this process holds.

#ifndef ASSAY_ISOLATION_MEMORY_H
#define ASSAY_ISOLATION_MEMORY_H

#include <cstdint>

namespace assay {

/// As the limit on a worker counts it; zero without /proc.
uint64_t residentMegabytes();

} // namespace assay

#endif // ASSAY_ISOLATION_MEMORY_H
