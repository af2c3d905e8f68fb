// Lets a long job stop cleanly on Ctrl-C and SIGTERM.

#ifndef ASSAY_ISOLATION_INTERRUPT_H
#define ASSAY_ISOLATION_INTERRUPT_H

namespace assay {

/// From now on the first such signal only sets interrupted(). One that comes a
/// second or more after it ends the process.
void catchInterrupts();

bool interrupted();

} // namespace assay

#endif // ASSAY_ISOLATION_INTERRUPT_H
