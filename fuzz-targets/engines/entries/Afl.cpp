// mlir-assay-afl: a persistent-mode target for afl-fuzz. Given files, it runs
// those.

#include "fuzz-targets/engines/FuzzTarget.h"

#include <cstdio>

using namespace assay;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
// The interface of afl-compiler-rt.o.
extern "C" {
int __afl_sharedmem_fuzzing = 1;
extern uint8_t *__afl_area_ptr, *__afl_fuzz_ptr;
extern uint32_t __afl_map_size, *__afl_fuzz_len;
void __afl_manual_init();
int __afl_persistent_loop(unsigned);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// afl-fuzz searches the program's file for these.
[[gnu::used, gnu::retain]] static const char persistentMark[] =
    "##SIG_AFL_PERSISTENT##";
[[gnu::used, gnu::retain]] static const char deferredMark[] =
    "##SIG_AFL_DEFER_FORKSRV##";

static EngineInput readFrom(std::FILE *file) {
  std::array<uint8_t, EngineInput::maxSize> bytes = {};
  return EngineInput(
      {bytes.data(), std::fread(bytes.data(), 1, bytes.size(), file)});
}

int main(int count, char **words) {
  FuzzTarget &target = FuzzTarget::open(words[0]);
  auto run = [&](const EngineInput &input) {
    target.run(input, __afl_area_ptr, __afl_map_size);
  };
  __afl_sharedmem_fuzzing = count == 1;
  __afl_manual_init();

  for (const char *path : std::span(words + 1, count - 1)) {
    std::FILE *file = std::fopen(path, "rb");
    if (!file) {
      std::perror(path);
      return 2;
    }
    run(readFrom(file));
    std::fclose(file);
  }
  while (count == 1 && __afl_persistent_loop(~0U)) {
    // Some of AFL++'s tools give the input as a file, and rewrite it.
    if (!__afl_fuzz_ptr)
      std::fseek(stdin, 0, SEEK_SET);
    run(__afl_fuzz_ptr ? EngineInput({__afl_fuzz_ptr, *__afl_fuzz_len})
                       : readFrom(stdin));
  }
  return 0;
}
