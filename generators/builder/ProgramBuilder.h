// Builds a typed, valid program from pieces. It keeps the values that are in
// scope, adds arguments when they are asked for, and sees to it that whatever
// is computed reaches a result.
//
//   ProgramBuilder b(choices, context);
//   b.drawTypes();
//   b.enableSome(arithPieces());
//   b.enable({"square", 4, [](ProgramBuilder &b) {
//     Value x = b.value(b.pickIntegerType());
//     b.define(b.binary(IntegerOp::Mul, x, x));
//     return true;
//   }});
//   b.beginFunction();
//   b.fill(20);
//   b.endFunction("f");
//   return Case{b.finish(), "canonicalize"};

#ifndef ASSAY_GENERATORS_BUILDER_PROGRAMBUILDER_H
#define ASSAY_GENERATORS_BUILDER_PROGRAMBUILDER_H

#include "generators/builder/Choices.h"
#include "generators/builder/Vocabulary.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <functional>
#include <memory>

namespace assay {

/// One way to extend a program, at the builder's insertion point.
struct Piece {
  llvm::StringRef name;
  /// Its share, relative to the other enabled pieces. Ten is ordinary.
  unsigned weight;
  /// Returns false, having changed nothing, where it does not apply.
  std::function<bool(ProgramBuilder &)> build;
};

/// A piece that is a member function of `owner`.
template <typename Owner>
Piece memberPiece(llvm::StringRef name, unsigned weight, Owner *owner,
                  bool (Owner::*build)()) {
  return {name, weight, [=](ProgramBuilder &) { return (owner->*build)(); }};
}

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
};

class ProgramBuilder {
public:
  ProgramBuilder(Choices &choices, mlir::MLIRContext &context,
                 const Vocabulary &vocabulary = standardVocabulary());

  Choices &choices;
  const Vocabulary &vocabulary;
  mlir::OpBuilder ops;
  mlir::Location loc;
  Policy policy;

  /// The types that pieces compute with. Few types make values meet.
  llvm::SmallVector<mlir::Type> types;

  mlir::MLIRContext *context() const { return ops.getContext(); }
  mlir::ModuleOp module() const { return *program; }
  mlir::OwningOpRef<mlir::ModuleOp> finish() { return std::move(program); }
  bool risks() { return choices.chance(policy.riskPercent); }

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
    return vocabulary.binary(*this, op, left, right);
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
    return integer(vocabulary.indexType(*this), number);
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
  /// Finishes the scope, and folds its unused values into one i64, which the
  /// caller must pass on. Null if there are none.
  mlir::Value digest();
  /// Combines two words so that their order shows. Either may be null.
  mlir::Value mix(mlir::Value earlier, mlir::Value later);
  /// An i64 that depends on every bit of an integer or an index.
  mlir::Value integerToWord(mlir::Value value);

  bool canNest() const { return scopes.size() <= policy.maxDepth; }
  bool canBranch() const { return scopes.back().allowsBranches; }

  // Functions. They nest, so that a callee can be built in mid-caller.

  void beginFunction();
  bool isInCallee() const { return functions.size() > 1; }
  /// Returns `results`, then the values that are still unused.
  mlir::Operation *endFunction(llvm::StringRef name, bool isPublic = true,
                               mlir::ValueRange results = {});
  /// Builds at the start of the module, such as a global or a declaration.
  void atModuleLevel(llvm::function_ref<void()> build);

  // Pieces.

  void enable(Piece piece);
  /// Enables a random subset of `pieces` that is not empty, and scales their
  /// weights to `percent`.
  void enableSome(llvm::ArrayRef<Piece> pieces, unsigned percent = 100);
  /// Builds `count` pieces, counting those that nest in them.
  void fill(unsigned count);
  /// Builds a few pieces of the running `fill`, as the body of another.
  void fillBody();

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
  llvm::SmallVector<mlir::Value> unusedValues() const;
  mlir::Value fold(mlir::ValueRange unused);
  void buildPiece();

  mlir::OwningOpRef<mlir::ModuleOp> program;
  llvm::SmallVector<Entry, 64> pool;
  llvm::SmallVector<Scope, 6> scopes;
  llvm::SmallVector<Function, 2> functions;
  llvm::SmallVector<Piece, 32> pieces;
  llvm::SmallVector<unsigned, 32> weights;
  unsigned budget = 0;
  unsigned numNames = 0;
};

} // namespace assay

#endif // ASSAY_GENERATORS_BUILDER_PROGRAMBUILDER_H
