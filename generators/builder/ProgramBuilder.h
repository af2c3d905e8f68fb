// Builds a typed, valid program from pieces. It keeps the values that are in
// scope, adds arguments when they are asked for, and sees to it that whatever
// is computed reaches a result. It starts inside the entry function, `@f`.
//
//   ProgramBuilder b(choices, context);
//   b.drawTypes();
//   b.enableSome("arith");
//   b.enable({"square", 4, [](ProgramBuilder &b) {
//     Value x = b.value(b.pickIntegerType());
//     b.define(b.binary(IntegerOp::Mul, x, x));
//     return true;
//   }});
//   b.fillEntry(5, 20);
//   return Case{b.finish(), "canonicalize"};

#ifndef ASSAY_GENERATORS_BUILDER_PROGRAMBUILDER_H
#define ASSAY_GENERATORS_BUILDER_PROGRAMBUILDER_H

#include "generators/builder/Piece.h"
#include "generators/builder/Vocabulary.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/TypeName.h"

#include <functional>
#include <map>
#include <memory>

namespace assay {

/// The proportions of a program.
struct Policy {
  /// How deep regions, graphs and calls nest.
  unsigned maxDepth = 3;
  /// The most pieces in one nested body.
  unsigned maxBodyPieces = 4;
  /// Beyond these, a function gets only arguments that nothing can replace.
  unsigned maxArguments = 6;
  /// Further values share the last result.
  unsigned maxResults = 6;
  /// How often a piece omits a guard, or sets a flag that may give poison.
  unsigned riskPercent = 10;
  /// How often an operand is a constant, whatever values are in scope.
  unsigned constantPercent = 0;
  /// Whether a loop may be unsigned, or span most of its counter's type.
  bool allowsExtremeLoops = true;
  /// Whether a region may have several blocks.
  bool allowsBranches = true;

  /// Shaped values need more arguments, and a tensor cannot share a result.
  void makeRoomForShapes() {
    maxArguments = 12;
    maxResults = UINT_MAX;
  }
};

class ProgramBuilder {
public:
  ProgramBuilder(Choices &choices, mlir::MLIRContext &context);
  ProgramBuilder(const ProgramBuilder &) = delete;

  Choices &choices;
  /// It may be replaced until the first op is built.
  std::unique_ptr<Vocabulary> vocabulary;
  mlir::OpBuilder ops;
  mlir::Location loc;
  Policy policy;

  /// The types that pieces compute with. Few types make values meet.
  llvm::SmallVector<mlir::Type> types;

  mlir::MLIRContext *context() const { return ops.getContext(); }
  mlir::ModuleOp module() const { return *program; }
  mlir::OwningOpRef<mlir::ModuleOp> finish() { return std::move(program); }
  bool risks() { return choices.chance(policy.riskPercent); }

  /// What the pieces of a family share in one program, such as the sizes of its
  /// buffers. It is made on first use, from the builder and `arguments`.
  template <typename State, typename... Arguments>
  State &state(Arguments &&...arguments) {
    if constexpr (std::is_same_v<State, ProgramBuilder>) {
      return *this;
    } else {
      std::shared_ptr<void> &entry = states[llvm::getTypeName<State>()];
      assert((!entry || sizeof...(arguments) == 0) && "it is made already");
      if (!entry)
        entry = std::make_shared<State>(*this,
                                        std::forward<Arguments>(arguments)...);
      return *static_cast<State *>(entry.get());
    }
  }

  // Operations. Each of these loads the op's dialect, if the context knows it.

  template <typename Op, typename... Arguments>
  Op create(Arguments &&...arguments) {
    if (!mlir::RegisteredOperationName::lookup(mlir::TypeID::get<Op>(),
                                               context()))
      lookUp(Op::getOperationName());
    return Op::create(ops, loc, std::forward<Arguments>(arguments)...);
  }

  /// Builds an op by name, registered or not, with `numRegions` empty regions.
  mlir::Operation *create(llvm::StringRef name, mlir::ValueRange operands,
                          mlir::TypeRange results = {},
                          llvm::ArrayRef<mlir::NamedAttribute> attributes = {},
                          unsigned numRegions = 0);

  /// The same, for an op with one result.
  mlir::Value compute(llvm::StringRef name, mlir::ValueRange operands,
                      mlir::Type result,
                      llvm::ArrayRef<mlir::NamedAttribute> attributes = {}) {
    return create(name, operands, result, attributes)->getResult(0);
  }

  /// Appends a block to `region`, and leaves the insertion point alone.
  mlir::Block *addBlock(mlir::Region &region, mlir::TypeRange arguments = {});

  mlir::Value binary(IntegerOp op, mlir::Value left, mlir::Value right) {
    return vocabulary->binary(op, left, right);
  }
  mlir::Value binary(IntegerOp op, mlir::Value left, int64_t right) {
    return binary(op, left, integer(left.getType(), right));
  }

  /// `prefix` and a number that no other symbol of the program has.
  std::string freshName(llvm::StringRef prefix);

  // Types.

  /// Adds one or two integer types to `types`, and perhaps a float type.
  void drawTypes();
  mlir::Type pickType() { return choices.pick(types); }
  /// One of `types` that `accepts`, or null.
  mlir::Type pickType(llvm::function_ref<bool(mlir::Type)> accepts);
  /// A scalar integer type of `types`, or else i32.
  mlir::Type pickIntegerType();
  llvm::SmallVector<mlir::Type> pickTypes(unsigned atMost);

  // Values.

  /// A value in scope, by preference one that is still unused; else a constant
  /// or a new argument.
  mlir::Value value(mlir::Type type);
  llvm::SmallVector<mlir::Value> values(mlir::TypeRange valueTypes);
  /// A value in scope that `accepts`, or null.
  mlir::Value find(llvm::function_ref<bool(mlir::Value)> accepts);
  /// A new argument of the current function. It joins the values in scope.
  mlir::Value argument(mlir::Type type);
  /// A constant integer or index, or a splat of one; `number` wraps to fit.
  mlir::Value integer(mlir::Type type, int64_t number);
  mlir::Value index(int64_t number) {
    return integer(vocabulary->indexType(), number);
  }
  /// An integer or index in [0, count), which is rarely a constant.
  mlir::Value bounded(mlir::Type type, uint64_t count);
  /// An i1 that tends to go both ways.
  mlir::Value condition();

  /// Puts `value` in scope. If nothing uses it, it goes to a result.
  mlir::Value define(mlir::Value value);
  void defineAll(mlir::ValueRange results);
  /// Puts `value` in scope, where it may stay unused.
  mlir::Value offer(mlir::Value value);

  // Scopes.

  /// Opens a scope that inserts at the end of `block`. `allowsBranches` says
  /// that the block's region may have several blocks.
  void enter(mlir::Block *block, bool allowsBranches = false);
  /// Drops the scope's values, and inserts where it was opened from.
  void leave();
  /// Runs `finish` before the current scope ends; the last one added is first.
  void atScopeEnd(std::function<void()> finish);
  /// Runs the current scope's `atScopeEnd` actions.
  void finishScope();
  /// Finishes the scope, and hands over its values that nothing uses yet, but
  /// for those of `yielded`.
  llvm::SmallVector<mlir::Value> takeUnused(mlir::ValueRange yielded = {});
  /// Folds them into one i64, which the caller must pass on. Null for none.
  mlir::Value digest(mlir::ValueRange yielded = {}) {
    return fold(takeUnused(yielded));
  }
  /// Combines two words so that their order shows. Either may be null.
  mlir::Value mix(mlir::Value earlier, mlir::Value later);
  /// An i64 that depends on every bit of `value`. Null if there is no way.
  mlir::Value toWord(mlir::Value value);

  bool isAtTop() const { return scopes.size() == 1; }
  bool canNest() const { return scopes.size() <= policy.maxDepth; }
  /// MLIR takes an unregistered op of one region for a symbol table, so nothing
  /// in it can be a call.
  bool hidesSymbols = false;
  bool canBranch() const {
    return policy.allowsBranches && scopes.back().allowsBranches;
  }

  // Functions. They nest, so that a callee can be built in mid-caller.

  void beginFunction();
  bool isInCallee() const { return functions.size() > 1; }
  /// Returns `results`, then the values that are still unused.
  mlir::Operation *endFunction(llvm::StringRef name, bool isPublic,
                               mlir::ValueRange results = {});
  mlir::Operation *endEntry(mlir::ValueRange results = {}) {
    return endFunction("f", /*isPublic=*/true, results);
  }
  /// Builds at the start of the module, such as a global or a declaration.
  void atModuleLevel(llvm::function_ref<void()> build);

  // Pieces.

  void enable(Piece piece, unsigned percent = 100);
  /// Enables `piecesNamed(names)`, and scales their weights to `percent`.
  void enable(llvm::StringRef names, unsigned percent = 100);
  /// The same for a random subset that is not empty, which makes programs
  /// differ in kind and not only in detail.
  void enableSome(llvm::StringRef names, unsigned percent = 100);
  /// Builds `count` enabled pieces, counting those that nest in them.
  void fill(unsigned count);
  /// Builds so many of them, and ends the entry function.
  mlir::Operation *fillEntry(int64_t least, int64_t most);
  /// Builds a few pieces of the running `fill`, as the body of another.
  void fillBody();
  /// The same; then finishes the scope, and gives values of `yielded`.
  llvm::SmallVector<mlir::Value> fillBody(mlir::TypeRange yielded);
  /// The value that one of `candidates` gives, or null after a few attempts.
  mlir::Value produce(llvm::ArrayRef<Piece> candidates,
                      const Request &request) {
    return buildOneOf(candidates, request).value_or(mlir::Value());
  }

private:
  struct Entry {
    mlir::Value value;
    bool mustBeUsed;
  };
  struct Scope {
    size_t firstEntry;
    mlir::OpBuilder::InsertPoint outer;
    bool allowsBranches;
    std::vector<std::function<void()>> finishers;
  };
  struct Function {
    std::unique_ptr<mlir::Region> body;
    size_t firstEntry;
  };

  mlir::OperationName lookUp(llvm::StringRef name);

  mlir::Value fold(mlir::ValueRange unused);
  std::optional<mlir::Value> buildOneOf(llvm::ArrayRef<Piece> candidates,
                                        const Request &request);
  void buildPiece();

  mlir::OwningOpRef<mlir::ModuleOp> program;
  llvm::SmallVector<Entry, 64> pool;
  llvm::SmallVector<Scope, 6> scopes;
  llvm::SmallVector<Function, 2> functions;
  Pieces pieces;
  std::map<llvm::StringRef, std::shared_ptr<void>> states;
  unsigned budget = 0;
  unsigned numNames = 0;
};

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_PROGRAMBUILDER_H
