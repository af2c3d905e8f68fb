// A run's side of a CodeRecord.

#ifndef ASSAY_ISOLATION_PRELOAD_RECORDER_H
#define ASSAY_ISOLATION_PRELOAD_RECORDER_H

namespace assay::preload {

/// From now on, this process follows the record in `file`.
void recordCode(int file);

} // namespace assay::preload

#endif // ASSAY_ISOLATION_PRELOAD_RECORDER_H
