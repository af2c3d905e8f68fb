#include "generators/builder/ProgramBuilder.h"

#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"
#include "registry/Registry.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace assay;
using namespace mlir;

// A stored case is parsed, which gives each op a place in a file. Generated ops
// get one too, so that passes treat both alike; line 0 is never shown. The
// module has none, which tells that it does not come from a file.
ProgramBuilder::ProgramBuilder(Choices &choices, MLIRContext &context)
    : choices(choices), ops(&context),
      loc(FileLineColLoc::get(&context, "generated", 0, 0)),
      program(ModuleOp::create(ops.getUnknownLoc())) {
  vocabulary = registered<GeneratorTable>().makeVocabulary(*this);
  ops.setInsertionPointToEnd(program->getBody());
  beginFunction();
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
    if (Value made = vocabulary->make(type))
      return made;
  Value known = find([&](Value value) { return value.getType() == type; });
  if (known && !choices.chance(25))
    return known;
  if (functions.back().body->getNumArguments() < policy.maxArguments &&
      vocabulary->isArgumentType(type) && !choices.chance(known ? 60 : 15))
    return argument(type);
  if (Value made = vocabulary->make(type))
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
  return vocabulary->constant(literal);
}

Value ProgramBuilder::bounded(Type type, uint64_t count) {
  if (count <= 1)
    return integer(type, 0);
  Value raw = vocabulary->convert(value(pickIntegerType()), type);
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
    right = vocabulary->make(type);
  auto comparison = static_cast<Comparison>(
      choices.below(static_cast<unsigned>(Comparison::Uge) + 1));
  return vocabulary->compare(comparison, left, right);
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

SmallVector<Value> ProgramBuilder::takeUnused(ValueRange yielded) {
  finishScope();
  SmallVector<Value> unused;
  for (Entry &entry : llvm::drop_begin(pool, scopes.back().firstEntry))
    if (std::exchange(entry.mustBeUsed, false) && entry.value.use_empty() &&
        !llvm::is_contained(yielded, entry.value) &&
        !llvm::is_contained(unused, entry.value))
      unused.push_back(entry.value);
  return unused;
}

Value ProgramBuilder::fold(ValueRange unused) {
  Value word;
  for (Value value : unused)
    word = mix(word, toWord(value));
  return word;
}

Value ProgramBuilder::mix(Value earlier, Value later) {
  if (!earlier || !later)
    return earlier ? earlier : later;
  // An odd factor loses no bit, and one with two bits set is easy for a solver.
  return binary(IntegerOp::Add, binary(IntegerOp::Mul, earlier, 33), later);
}

Value ProgramBuilder::toWord(Value value) {
  Type type = value.getType(), wordType = ops.getI64Type();
  if (!type.isSignlessIntOrIndexOrFloat())
    return fold(vocabulary->partsOf(value));
  unsigned width = integerWidth(type);
  if (isa<FloatType>(type))
    value = vocabulary->bitcast(value, ops.getIntegerType(width));
  Value word = vocabulary->convert(value, wordType);
  for (unsigned done = 64; done < width; done += 64) {
    Value rest = binary(IntegerOp::ShiftRight, value, done);
    word = mix(word, vocabulary->convert(rest, wordType));
  }
  return word;
}

void ProgramBuilder::beginFunction() {
  functions.push_back({std::make_unique<Region>(), pool.size()});
  enter(addBlock(*functions.back().body), /*allowsBranches=*/true);
}

Operation *ProgramBuilder::endFunction(StringRef name, bool isPublic,
                                       ValueRange results) {
  SmallVector<Value> returned(results), unused = takeUnused(results);
  // A result of its own keeps one value's poison from hiding the others.
  size_t alone = unused.size() <= policy.maxResults
                     ? unused.size()
                     : std::max(policy.maxResults, 1U) - 1;
  llvm::append_range(returned, ArrayRef(unused).take_back(alone));
  if (Value rest = fold(ArrayRef(unused).drop_back(alone)))
    returned.push_back(rest);
  SmallVector<Type> resultTypes = vocabulary->returns(returned);

  Region &body = *functions.back().body;
  ops.setInsertionPointToEnd(program->getBody());
  Operation *function = vocabulary->function(name, body.getArgumentTypes(),
                                             resultTypes, isPublic);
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

void ProgramBuilder::enable(Piece piece, unsigned percent) {
  piece.weight = std::max(piece.weight * percent / 100, 1U);
  pieces.push_back(std::move(piece));
}

void ProgramBuilder::enable(StringRef names, unsigned percent) {
  for (Piece &piece : piecesNamed(names))
    enable(std::move(piece), percent);
}

void ProgramBuilder::enableSome(StringRef names, unsigned percent) {
  for (Piece &piece : someOf(choices, piecesNamed(names)))
    enable(std::move(piece), percent);
}

std::optional<Value> ProgramBuilder::buildOneOf(ArrayRef<Piece> candidates,
                                                const Request &request) {
  constexpr unsigned attempts = 4;
  auto weights = llvm::map_to_vector<48>(
      candidates, [](const Piece &piece) { return piece.weight; });
  std::optional<Value> given;
  for (unsigned tried = 0; tried < attempts && !given && !weights.empty();
       ++tried)
    given = candidates[choices.weighted(weights)].build(*this, request);
  return given;
}

void ProgramBuilder::buildPiece() {
  Choices::Part part(choices);
  --budget;
  // No other piece has asked for the value, so a result must show it.
  Value given = produce(pieces, {});
  if (given && llvm::none_of(pool, [&](const Entry &entry) {
        return entry.value == given;
      }))
    define(given);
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

SmallVector<Value> ProgramBuilder::fillBody(TypeRange yielded) {
  fillBody();
  finishScope();
  return values(yielded);
}

Operation *ProgramBuilder::fillEntry(int64_t least, int64_t most) {
  fill(choices.between(least, most));
  return endEntry();
}
