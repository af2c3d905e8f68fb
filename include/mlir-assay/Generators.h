// How a plugin adds targets to `fuzz` and `gen`: programs that use its ops, and
// the passes to run on them.
//
//   generators.target("my", "halvings in integer code")
//       .pipeline("my-to-arith")
//       .piece(1, [](Program &p) {
//         p.define(p.compute("my.halve", p.value(p.integerType())));
//         return true;
//       });

#ifndef MLIR_ASSAY_GENERATORS_H
#define MLIR_ASSAY_GENERATORS_H

#include "Plugin.h"

#include "mlir/IR/BuiltinOps.h"

#include <functional>
#include <string>

namespace assay::plugin {

/// Take every decision from here, so that a seed or a fuzzing engine's bytes
/// determine the program. Draw once in a statement: C++ does not fix the order
/// in which it evaluates a call's arguments.
class Choices {
public:
  /// A number in [0, count), or any number if `count` is zero.
  virtual uint64_t below(uint64_t count) = 0;
  /// A number in [low, high].
  virtual int64_t between(int64_t low, int64_t high) = 0;
  /// True `percent` times in a hundred.
  virtual bool chance(unsigned percent) = 0;
  /// A constant that favours the values where passes err, of an integer, index
  /// or float type, or a static vector or tensor of them. Else null.
  virtual mlir::TypedAttr literal(mlir::Type type) = 0;

  template <typename T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }

protected:
  ~Choices() = default;
};

/// A function that is being built, at the place where a piece extends it.
class Program : public OpWriter {
public:
  virtual Choices &choices() = 0;

  /// One of the few types that this program computes with, so that values meet.
  virtual mlir::Type integerType() = 0;
  virtual mlir::Type floatType() = 0;

  /// A value in scope, by preference an unused one; else a constant, or a new
  /// argument of the function. Each call draws choices.
  virtual mlir::Value value(mlir::Type type) = 0;
  /// A value in scope that `accepts`, or null.
  virtual mlir::Value find(llvm::function_ref<bool(mlir::Value)> accepts) = 0;
  /// An i1 that tends to go both ways.
  virtual mlir::Value condition() = 0;
  /// Whether to omit a guard. A program need be defined only on some inputs.
  virtual bool risks() = 0;

  /// Puts `values` in scope. Those that nothing uses go to the function's
  /// results; from a nested body, only numbers and vectors get there.
  virtual void define(mlir::ValueRange values) = 0;

  /// Appends a block to `region` of an op that is not isolated from above. It
  /// holds a few pieces, then the op `terminator` with values of `yielded`.
  virtual void fill(mlir::Region &region, mlir::TypeRange arguments,
                    llvm::StringRef terminator, mlir::TypeRange yielded) = 0;

protected:
  ~Program() = default;
};

/// Functions that mix a random subset of the target's pieces with `arith`.
class Target {
public:
  /// Returns false, having built nothing, where it does not apply.
  using Piece = std::function<bool(Program &)>;

  /// `weight` is relative to the target's other pieces.
  virtual Target &piece(unsigned weight, Piece build) = 0;

  /// Each case runs one of the target's pipelines, unless `-p` names another.
  virtual Target &pipeline(llvm::StringRef text) = 0;
  virtual Target &pipeline(std::function<std::string(Choices &)> draw) = 0;

  /// In how many programs of a hundred pieces also sit in `scf` regions, and in
  /// graphs of `cf` blocks. The defaults are 40 and 20.
  virtual Target &controlFlow(unsigned scfPercent, unsigned cfPercent) = 0;

protected:
  ~Target() = default;
};

class Generators {
public:
  /// Fills an empty module with a valid program that has the public function
  /// `@f`, and gives its pipeline. It loads the dialects that it uses.
  using Generate = std::function<std::string(Choices &, mlir::ModuleOp)>;

  /// A target made of pieces. The reference lasts until the caller returns.
  virtual Target &target(llvm::StringRef name, llvm::StringRef description) = 0;

  /// A target whose programs the plugin builds alone.
  virtual void generator(llvm::StringRef name, llvm::StringRef description,
                         Generate generate) = 0;

protected:
  ~Generators() = default;
};

} // namespace assay::plugin

#endif // MLIR_ASSAY_GENERATORS_H
