#include "generators/builder/ProgramBuilder.h"

#include "generators/builder/Literals.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

// A stored case is parsed, which gives each op a place in a file. Generated ops
// get one too, so that passes treat both alike; line 0 is never shown. The
// module has none, which tells that it does not come from a file.
ProgramBuilder::ProgramBuilder(Choices &choices, MLIRContext &context,
                               const Vocabulary &vocabulary)
    : choices(choices), vocabulary(vocabulary), ops(&context),
      loc(FileLineColLoc::get(&context, "generated", 0, 0)),
      program(ModuleOp::create(ops.getUnknownLoc())) {
  context.getOrLoadDialect<arith::ArithDialect>();
  ops.setInsertionPointToEnd(program->getBody());
}

OperationName ProgramBuilder::lookUp(StringRef name) {
  if (auto registered = RegisteredOperationName::lookup(name, context()))
    return *registered;
  context()->getOrLoadDialect(name.split('.').first);
  return {name, context()};
}

Operation *ProgramBuilder::create(StringRef name, ValueRange operands,
                                  TypeRange results,
                                  ArrayRef<NamedAttribute> attributes,
                                  unsigned numRegions) {
  return ops.insert(Operation::create(loc, lookUp(name), results, operands,
                                      NamedAttrList(attributes), nullptr, {},
                                      numRegions));
}

Block *ProgramBuilder::addBlock(Region &region, TypeRange arguments) {
  Block &block = region.emplaceBlock();
  for (Type type : arguments)
    block.addArgument(type, loc);
  return &block;
}

std::string ProgramBuilder::freshName(StringRef prefix) {
  return (prefix + Twine(numNames++)).str();
}

void ProgramBuilder::drawTypes() {
  types.push_back(drawIntegerType(choices, context()));
  if (choices.chance(60))
    types.push_back(drawIntegerType(choices, context()));
  if (choices.chance(30))
    types.push_back(drawFloatType(choices, context()));
}

Type ProgramBuilder::pickType(function_ref<bool(Type)> accepts) {
  auto accepted = llvm::filter_to_vector<8>(types, accepts);
  return accepted.empty() ? Type() : choices.pick(accepted);
}

Type ProgramBuilder::pickIntegerType() {
  Type type = pickType([](Type type) { return type.isSignlessInteger(); });
  return type ? type : ops.getI32Type();
}

SmallVector<Type> ProgramBuilder::pickTypes(unsigned atMost) {
  SmallVector<Type> picked(types.empty() ? 0 : choices.below(atMost + 1));
  for (Type &type : picked)
    type = pickType();
  return picked;
}

Value ProgramBuilder::find(function_ref<bool(Value)> accepts) {
  SmallVector<Value, 32> found;
  Value lastUnused;
  const Function &function = functions.back();
  for (Value argument : function.body->getArguments())
    if (accepts(argument))
      found.push_back(argument);
  for (const Entry &entry : llvm::drop_begin(pool, function.firstEntry)) {
    if (!accepts(entry.value))
      continue;
    found.push_back(entry.value);
    if (entry.mustBeUsed && entry.value.use_empty())
      lastUnused = entry.value;
  }
  if (lastUnused && choices.chance(55))
    return lastUnused;
  return found.empty() ? Value() : choices.pick(found);
}

Value ProgramBuilder::value(Type type) {
  if (policy.constantPercent > 0 && choices.chance(policy.constantPercent))
    if (Value made = vocabulary.make(*this, type))
      return made;
  Value known = find([&](Value value) { return value.getType() == type; });
  if (known && !choices.chance(25))
    return known;
  if (functions.back().body->getNumArguments() < policy.maxArguments &&
      vocabulary.isArgumentType(type) && !choices.chance(known ? 60 : 15))
    return argument(type);
  if (Value made = vocabulary.make(*this, type))
    return made;
  return known ? known : argument(type);
}

SmallVector<Value> ProgramBuilder::values(TypeRange valueTypes) {
  SmallVector<Value> picked;
  for (Type type : valueTypes)
    picked.push_back(value(type));
  return picked;
}

Value ProgramBuilder::argument(Type type) {
  return functions.back().body->addArgument(type, loc);
}

Value ProgramBuilder::integer(Type type, int64_t number) {
  TypedAttr literal =
      IntegerAttr::get(getElementTypeOrSelf(type),
                       APInt(64, number).sextOrTrunc(integerWidth(type)));
  if (auto shaped = dyn_cast<ShapedType>(type))
    literal = DenseElementsAttr::get(shaped, literal);
  return vocabulary.constant(*this, literal);
}

Value ProgramBuilder::bounded(Type type, uint64_t count) {
  if (count <= 1)
    return integer(type, 0);
  Value raw = vocabulary.resize(*this, value(pickIntegerType()), type);
  if (llvm::Log2_64(count) >= integerWidth(type))
    return raw;
  return llvm::isPowerOf2_64(count)
             ? binary(IntegerOp::And, raw, count - 1)
             : binary(IntegerOp::UnsignedRem, raw, count);
}

Value ProgramBuilder::condition() {
  if (choices.chance(35))
    return value(ops.getI1Type());
  Type type = pickIntegerType();
  Value left = value(type);
  Value right = value(type);
  if (left == right)
    right = vocabulary.make(*this, type);
  auto comparison = static_cast<Comparison>(
      choices.below(static_cast<unsigned>(Comparison::Uge) + 1));
  return vocabulary.compare(*this, comparison, left, right);
}

Value ProgramBuilder::define(Value value) {
  pool.push_back({value, true});
  return value;
}

void ProgramBuilder::defineAll(ValueRange results) {
  for (Value result : results)
    define(result);
}

Value ProgramBuilder::offer(Value value) {
  pool.push_back({value, false});
  return value;
}

void ProgramBuilder::enter(Block *block, bool allowsBranches) {
  scopes.push_back({pool.size(), ops.saveInsertionPoint(), allowsBranches, {}});
  ops.setInsertionPointToEnd(block);
}

void ProgramBuilder::leave() {
  pool.truncate(scopes.back().firstEntry);
  ops.restoreInsertionPoint(scopes.back().outer);
  scopes.pop_back();
}

void ProgramBuilder::atScopeEnd(std::function<void()> finish) {
  scopes.back().finishers.push_back(std::move(finish));
}

void ProgramBuilder::finishScope() {
  while (!scopes.back().finishers.empty()) {
    std::function<void()> finish = std::move(scopes.back().finishers.back());
    scopes.back().finishers.pop_back();
    finish();
  }
}

SmallVector<Value> ProgramBuilder::unusedValues() const {
  SmallVector<Value> unused;
  for (const Entry &entry : llvm::drop_begin(pool, scopes.back().firstEntry))
    if (entry.mustBeUsed && entry.value.use_empty())
      unused.push_back(entry.value);
  return unused;
}

Value ProgramBuilder::fold(ValueRange unused) {
  Value word;
  for (Value value : unused)
    word = mix(word, vocabulary.toWord(*this, value));
  return word;
}

Value ProgramBuilder::digest() {
  finishScope();
  Value word = fold(unusedValues());
  for (Entry &entry : llvm::drop_begin(pool, scopes.back().firstEntry))
    entry.mustBeUsed = false;
  return word;
}

Value ProgramBuilder::mix(Value earlier, Value later) {
  if (!earlier || !later)
    return earlier ? earlier : later;
  // An odd factor loses no bit, and one with two bits set is easy for a solver.
  return binary(IntegerOp::Add, binary(IntegerOp::Mul, earlier, 33), later);
}

Value ProgramBuilder::integerToWord(Value value) {
  Type wordType = ops.getI64Type();
  Value word = vocabulary.resize(*this, value, wordType);
  unsigned width = integerWidth(value.getType());
  for (unsigned done = 64; done < width; done += 64) {
    Value rest = binary(IntegerOp::ShiftRight, value, done);
    word = mix(word, vocabulary.resize(*this, rest, wordType));
  }
  return word;
}

void ProgramBuilder::beginFunction() {
  functions.push_back({std::make_unique<Region>(), pool.size()});
  enter(addBlock(*functions.back().body), /*allowsBranches=*/true);
}

Operation *ProgramBuilder::endFunction(StringRef name, bool isPublic,
                                       ValueRange results) {
  finishScope();
  SmallVector<Value> returned(results);
  SmallVector<Value> unused = unusedValues();
  llvm::erase_if(
      unused, [&](Value value) { return llvm::is_contained(results, value); });
  // A result of its own keeps one value's poison from hiding the others.
  size_t alone = unused.size() <= policy.maxResults
                     ? unused.size()
                     : std::max(policy.maxResults, 1U) - 1;
  llvm::append_range(returned, ArrayRef(unused).take_back(alone));
  if (Value rest = fold(ArrayRef(unused).drop_back(alone)))
    returned.push_back(rest);
  SmallVector<Type> resultTypes = vocabulary.returns(*this, returned);

  Region &body = *functions.back().body;
  ops.setInsertionPointToEnd(program->getBody());
  Operation *function = vocabulary.function(
      *this, name, body.getArgumentTypes(), resultTypes, isPublic);
  function->getRegion(0).takeBody(body);
  functions.pop_back();
  leave();
  return function;
}

void ProgramBuilder::atModuleLevel(function_ref<void()> build) {
  OpBuilder::InsertionGuard guard(ops);
  ops.setInsertionPointToStart(program->getBody());
  build();
}

void ProgramBuilder::enable(Piece piece) {
  weights.push_back(std::max(piece.weight, 1U));
  pieces.push_back(std::move(piece));
}

void ProgramBuilder::enableSome(ArrayRef<Piece> candidates, unsigned percent) {
  if (candidates.empty())
    return;
  size_t certain = choices.below(candidates.size());
  for (auto [position, piece] : llvm::enumerate(candidates))
    if (position == certain || choices.chance(55))
      enable({piece.name, piece.weight * percent / 100, piece.build});
}

void ProgramBuilder::buildPiece() {
  constexpr unsigned attempts = 4;
  Choices::Part part(choices);
  --budget;
  for (unsigned attempt = 0; attempt < attempts && !pieces.empty(); ++attempt)
    if (pieces[choices.weighted(weights)].build(*this))
      return;
}

void ProgramBuilder::fill(unsigned count) {
  unsigned outer = std::exchange(budget, count);
  while (budget > 0)
    buildPiece();
  budget = outer;
}

void ProgramBuilder::fillBody() {
  for (int64_t count = choices.between(1, policy.maxBodyPieces);
       count > 0 && budget > 0; --count)
    buildPiece();
}
