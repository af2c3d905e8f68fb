// What a library that was compiled for coverage or with a sanitiser expects of
// the program that loads it. Its counters are read from its sections, so the
// callbacks have nothing to do. A sanitiser's or an engine's own come first.

#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

#define ASSAY_IGNORED(name)                                                    \
  [[gnu::weak]] void __sanitizer_cov_##name() {}
ASSAY_IGNORED(8bit_counters_init)
ASSAY_IGNORED(pcs_init)
ASSAY_IGNORED(trace_cmp1)
ASSAY_IGNORED(trace_cmp2)
ASSAY_IGNORED(trace_cmp4)
ASSAY_IGNORED(trace_cmp8)
ASSAY_IGNORED(trace_const_cmp1)
ASSAY_IGNORED(trace_const_cmp2)
ASSAY_IGNORED(trace_const_cmp4)
ASSAY_IGNORED(trace_const_cmp8)
ASSAY_IGNORED(trace_pc_guard)
ASSAY_IGNORED(trace_pc_guard_init)
ASSAY_IGNORED(trace_pc_indir)
ASSAY_IGNORED(trace_switch)
#undef ASSAY_IGNORED

[[gnu::weak]] thread_local uintptr_t __sancov_lowest_stack;

/// By default a report of undefined behaviour is only printed.
[[gnu::weak]] const char *__ubsan_default_options() {
  return "halt_on_error=1:abort_on_error=1";
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
