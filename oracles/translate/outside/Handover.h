// Another thread, to which the program hands a byte of the caller's memory at a
// release, or from which it gets one at an acquire. That shows a plain access
// which has moved across an atomic one in the wrong direction. An input on
// which the source races with that thread says nothing.

#ifndef ASSAY_ORACLES_TRANSLATE_OUTSIDE_HANDOVER_H
#define ASSAY_ORACLES_TRANSLATE_OUTSIDE_HANDOVER_H

#include "oracles/translate/outside/World.h"

namespace assay {

class Handover {
public:
  explicit Handover(Translator &t);

  /// Before the call.
  void prepare();
  /// At each atomic event.
  void synchronize(bool acquires, bool releases);
  /// After the call.
  void finish();

private:
  /// Runs `body` on the byte, if the input has chosen one and this direction.
  void withByte(bool isGiven, llvm::function_ref<void(core::Pointer)> body);
  void raceIf(Scalar condition);
  /// The number of atomic events, whether the byte was taken, and its value.
  core::Pointer state(int64_t field);

  Translator &t;
  World world;
  bool isPossible;
  unsigned region = 0, byte = 0, event = 0, gives = 0;
};

} // namespace assay

#endif // ASSAY_ORACLES_TRANSLATE_OUTSIDE_HANDOVER_H
