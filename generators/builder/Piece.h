// A piece is one way to extend a program, at the builder's insertion point.
// Programs of every dialect are made of pieces, so any can nest in any other.

#ifndef ASSAY_GENERATORS_BUILDER_PIECE_H
#define ASSAY_GENERATORS_BUILDER_PIECE_H

#include "generators/builder/Choices.h"
#include "mlir/IR/Value.h"
#include <functional>
#include <optional>

namespace assay {

class ProgramBuilder;

using Sizes = llvm::SmallVector<int64_t, 4>;

/// What one piece asks of another. A piece chooses for itself what is null.
struct Request {
  /// The type of the value to give, and its sizes at run time if that hides
  /// any.
  mlir::Type type;
  Sizes sizes;
  /// The value to work on.
  mlir::Value operand;
};

/// The function of a piece takes the builder, or any `ProgramBuilder::state`.
/// Where it does not apply it returns false or null, having changed nothing.
struct Piece {
  /// A piece that puts in scope whatever it computes.
  Piece(llvm::StringRef name, unsigned weight,
        std::function<bool(ProgramBuilder &)> function)
      : name(name), weight(weight),
        build(statement<ProgramBuilder>(std::move(function))) {}
  template <typename State>
  Piece(llvm::StringRef name, unsigned weight, bool (*function)(State &))
      : name(name), weight(weight), build(statement<State>(function)) {}
  template <typename State>
  Piece(llvm::StringRef name, unsigned weight, bool (State::*function)())
      : name(name), weight(weight), build(statement<State>(function)) {}

  /// A piece that gives a value, so that another can ask it for an operand. Its
  /// state reads the request, and fills the gaps, in `subjectOf`.
  template <typename State, typename Subject>
  Piece(llvm::StringRef name, unsigned weight,
        mlir::Value (*function)(State &, Subject))
      : name(name), weight(weight),
        build([function](auto &b, const Request &request) {
          State &state = b.template state<State>();
          mlir::Value given = function(state, state.subjectOf(request));
          return given ? std::optional(given) : std::nullopt;
        }) {}

  llvm::StringRef name;
  /// Its share, relative to the other enabled pieces. Ten is ordinary.
  unsigned weight;
  /// Nothing where it does not apply; else the value that it gives, or null.
  std::function<std::optional<mlir::Value>(ProgramBuilder &, const Request &)>
      build;

private:
  template <typename State, typename Function>
  static decltype(build) statement(Function function) {
    return [function](auto &b, const Request &) {
      bool applies = std::invoke(function, b.template state<State>());
      return applies ? std::optional(mlir::Value()) : std::nullopt;
    };
  }
};

using Pieces = std::vector<Piece>;

/// The registered pieces that `names` lists: groups such as "scf", and single
/// pieces such as "scf.for".
Pieces piecesNamed(llvm::StringRef names);

/// One of `pieces` for certain, and each other `percent` times in a hundred.
Pieces someOf(Choices &choices, Pieces pieces, unsigned percent = 55);

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_PIECE_H
