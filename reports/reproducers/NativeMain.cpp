#include "reports/reproducers/NativeMain.h"

#include "oracles/native/Lowering.h"
#include "passes/input/Source.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace assay;
using llvm::formatv;

namespace {

/// Writes the text of `main`. What it cannot do gives text that does not parse
/// or verify.
class MainWriter {
public:
  /// Makes a value of `type` from an argument of a witness, and names it.
  std::string make(Type type, Attribute input,
                   const Witness::Place *place = nullptr);
  /// Prints the scalars of a value, with commas after them.
  void print(const std::string &value, Type type);

  /// Writes an op, and names its result.
  template <typename... Parts>
  std::string define(const char *format, Parts &&...parts) {
    std::string name = "%v" + std::to_string(numValues++);
    text += name + " = " + formatv(format, parts...).str() + "\n";
    return name;
  }

  /// The body of `main`, and what goes before it.
  std::string text, globals;

private:
  std::string memoryFor(const Witness::Place &place);
  std::string makeBuffer(MemRefType type, DenseElementsAttr contents,
                         const Witness::Place *place);
  std::string makePointer(Type type, DenseElementsAttr bytes,
                          const Witness::Place *place);
  void printShaped(const std::string &value, ShapedType type);

  unsigned numValues = 0;
  std::string sharedMemory;
};

} // namespace

/// The types of the members of an LLVM struct or array; else none.
static SmallVector<Type> membersOf(Type type) {
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    return SmallVector<Type>(record.getBody());
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return SmallVector<Type>(array.getNumElements(), array.getElementType());
  return {};
}

static constexpr llvm::StringLiteral memoryType = "memref<131072xi8>";

/// Bytes whose start is well aligned, so that the offset decides the alignment.
std::string MainWriter::memoryFor(const Witness::Place &place) {
  std::string own;
  std::string &memory = place.isShared ? sharedMemory : own;
  if (memory.empty())
    memory = define("memref.alloc() {{alignment = 4096} : {0}", memoryType);
  return memory;
}

/// A witness leaves out the zeros at the end.
static VectorType typeOfPointee(DenseElementsAttr bytes) {
  constexpr int64_t usualBytes = 128;
  return VectorType::get(std::max(bytes.size(), usualBytes),
                         bytes.getElementType());
}

std::string MainWriter::makePointer(Type type, DenseElementsAttr bytes,
                                    const Witness::Place *place) {
  VectorType whole = typeOfPointee(bytes);
  std::string pointer;
  if (place)
    pointer = define("llvm.getelementptr {0}[{1}] : ({2}) -> {2}, i8",
                     define("llvm.inttoptr {0} : i64 to {1}",
                            define("arith.index_cast {0} : index to i64",
                                   define("memref.extract_aligned_pointer_as_"
                                          "index {0} : {1} -> index",
                                          memoryFor(*place), memoryType)),
                            type),
                     place->offset, type);
  else
    pointer = define("llvm.alloca {0} x {1} {{alignment = 64} : (i32) -> {2}",
                     define("arith.constant 1 : i32"), whole, type);
  auto store = [&](DenseElementsAttr value) {
    text += formatv("llvm.store {0}, {1} {{alignment = 1} : {2}, {3}\n",
                    define("arith.constant {0}", value), pointer,
                    value.getType(), type);
  };
  if (bytes.size() < whole.getNumElements())
    store(DenseElementsAttr::get(whole, APInt(8, 0)));
  store(bytes.reshape(VectorType::get(bytes.size(), bytes.getElementType())));
  return pointer;
}

std::string MainWriter::makeBuffer(MemRefType type, DenseElementsAttr contents,
                                   const Witness::Place *place) {
  Type element = type.getElementType();
  auto fixed = MemRefType::get(contents.getType().getShape(), element);
  // Unlike the ops that make a buffer of a tensor, these are the same in every
  // version of MLIR.
  std::string name = "@input" + std::to_string(numValues);
  std::string value = debugString(contents);
  globals += formatv("memref.global \"private\" constant {0} : {1} = {2}\n",
                     name, fixed, StringRef(value).rsplit(" : ").first);
  std::string source = define("memref.get_global {0} : {1}", name, fixed);
  std::string buffer =
      place ? define("memref.view {0}[{1}][] : {2} to {3}", memoryFor(*place),
                     define("arith.constant {0} : index", place->offset),
                     memoryType, fixed)
            : define("memref.alloc() : {0}", fixed);
  text += formatv("memref.copy {0}, {1} : {2} to {2}\n", source, buffer, fixed);
  return fixed == type
             ? buffer
             : define("memref.cast {0} : {1} to {2}", buffer, fixed, type);
}

std::string MainWriter::make(Type type, Attribute input,
                             const Witness::Place *place) {
  auto dense = dyn_cast<DenseElementsAttr>(input);
  if (auto memref = dyn_cast<MemRefType>(type); memref && dense)
    return makeBuffer(memref, dense, place);
  if (isa<LLVM::LLVMPointerType>(type) && dense)
    return makePointer(type, dense, place);
  if (auto members = dyn_cast<ArrayAttr>(input)) {
    std::string value = define("llvm.mlir.zero : {0}", type);
    for (auto [index, member] :
         llvm::enumerate(llvm::zip(membersOf(type), members)))
      value = define("llvm.insertvalue {0}, {1}[{2}] : {3}",
                     make(std::get<0>(member), std::get<1>(member)), value,
                     index, type);
    return value;
  }
  std::string value = define("arith.constant {0}", input);
  if (!dense || dense.getType() == type)
    return value;
  return define("tensor.cast {0} : {1} to {2}", value, dense.getType(), type);
}

void MainWriter::printShaped(const std::string &value, ShapedType type) {
  StringRef dialect = isa<TensorType>(type) ? "tensor" : "memref";
  std::string zero, one;
  if (type.getRank()) {
    zero = define("arith.constant 0 : index");
    one = define("arith.constant 1 : index");
  }
  SmallVector<std::string> indices;
  for (auto [dimension, extent] : llvm::enumerate(type.getShape())) {
    std::string end =
        ShapedType::isStatic(extent)
            ? define("arith.constant {0} : index", extent)
            : define("{0}.dim {1}, {2} : {3}", dialect, value,
                     define("arith.constant {0} : index", dimension), type);
    indices.push_back("%i" + std::to_string(numValues++));
    text += formatv("scf.for {0} = {1} to {2} step {3} {{\n", indices.back(),
                    zero, end, one);
  }
  print(define("{0}.{1} {2}[{3}] : {4}", dialect,
               dialect == "tensor" ? "extract" : "load", value,
               llvm::join(indices, ", "), type),
        type.getElementType());
  text.append(indices.size(), '}').append("\n");
}

void MainWriter::print(const std::string &value, Type type) {
  constexpr unsigned widest = 64;
  if (isa<RankedTensorType, MemRefType>(type))
    return printShaped(value, cast<ShapedType>(type));
  if (auto vector = dyn_cast<VectorType>(type);
      vector && vector.getRank() == 1 && vector.getNumElements() <= 4) {
    for (int64_t index : llvm::seq(vector.getNumElements()))
      print(define("vector.extract {0}[{1}] : {2} from {3}", value, index,
                   vector.getElementType(), type),
            vector.getElementType());
  } else if (isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type)) {
    for (auto [index, member] : llvm::enumerate(membersOf(type)))
      print(define("llvm.extractvalue {0}[{1}] : {2}", value, index, type),
            member);
  } else if (type.isInteger() && type.getIntOrFloatBitWidth() > widest) {
    for (unsigned bit = 0; bit < type.getIntOrFloatBitWidth(); bit += widest)
      print(define("arith.trunci {0} : {1} to i64",
                   define("arith.shrui {0}, {1} : {2}", value,
                          define("arith.constant {0} : {1}", bit, type), type),
                   type),
            IntegerType::get(type.getContext(), widest));
  } else if (!isa<LLVM::LLVMPointerType>(type)) {
    text +=
        formatv("vector.print {0} : {1} punctuation <comma>\n", value, type);
  }
}

static std::optional<std::string> mainText(FunctionOpInterface function,
                                           const Witness &witness) {
  MainWriter writer;
  SmallVector<std::string> arguments;
  SmallVector<std::pair<std::string, Type>> shown, buffers;
  for (auto [type, text] :
       llvm::zip(function.getArgumentTypes(), witness.arguments)) {
    Attribute input = parseAttribute(text, function.getContext());
    if (!input)
      return std::nullopt;
    auto place = std::ranges::find(witness.places, arguments.size(),
                                   &Witness::Place::argument);
    arguments.push_back(writer.make(
        type, input, place == witness.places.end() ? nullptr : &*place));
    if (isa<MemRefType>(type))
      buffers.emplace_back(arguments.back(), type);
  }
  ArrayRef<Type> results = function.getResultTypes();
  if (!results.empty())
    writer.text += formatv("%result:{0} = ", results.size());
  writer.text += formatv(
      "{0}.call {1}({2}) : {3}\n", function->getName().getDialectNamespace(),
      FlatSymbolRefAttr::get(function.getNameAttr()),
      llvm::join(arguments, ", "),
      FunctionType::get(function.getContext(), function.getArgumentTypes(),
                        results));

  for (auto [index, type] : llvm::enumerate(results))
    shown.emplace_back("%result#" + std::to_string(index), type);
  shown.append(buffers);
  for (auto [argument, type, text] :
       llvm::zip(arguments, function.getArgumentTypes(), witness.arguments))
    if (isa<LLVM::LLVMPointerType>(type))
      if (auto pointee = dyn_cast<DenseElementsAttr>(
              parseAttribute(text, function.getContext()))) {
        Type bytes = typeOfPointee(pointee);
        shown.emplace_back(
            writer.define("llvm.load {0} {{alignment = 1} : {1} -> {2}",
                          argument, type, bytes),
            bytes);
      }
  for (const auto &[value, type] : shown) {
    writer.print(value, type);
    // A bare `vector.print` would take the next line's result for its operand.
    writer.text += "vector.print str \"\\n\"\n";
  }
  return writer.globals + "func.func @main() {\n" + writer.text + "return\n}\n";
}

static bool lowersWhole(const Lowering &lowering, ModuleOp program) {
  OwningOpRef<ModuleOp> lowered = program.clone();
  auto stopAtOther = [](Operation *op) {
    return isa<ModuleOp>(op) ||
                   isa_and_nonnull<LLVM::LLVMDialect>(op->getDialect())
               ? WalkResult::advance()
               : WalkResult::interrupt();
  };
  return !llvm::errorToBool(lowering.apply(*lowered)) &&
         !lowered->walk(stopAtOther).wasInterrupted();
}

std::optional<NativeMain> assay::makeNativeMain(ModuleOp program,
                                                const Judgement &judgement) {
  auto function = program.lookupSymbol<FunctionOpInterface>(judgement.function);
  // This `main` makes one call, with the values and the places of its
  // arguments.
  bool needsMore = llvm::any_of(
      judgement.needs, [](Need need) { return need != Need::ExtremeValue; });
  if (!judgement.witness || !function ||
      (needsMore && judgement.witness->places.empty()))
    return std::nullopt;

  MLIRContext *context = program.getContext();
  ScopedDiagnosticHandler silence(context,
                                  [](Diagnostic &) { return success(); });
  OwningOpRef<ModuleOp> whole = program.clone();
  auto add = [&](StringRef text) {
    return succeeded(parseSourceString(text, whole->getBody(),
                                       ParserConfig(context, false)));
  };
  // A program that is its own `main` needs no other.
  std::optional<std::string> main =
      judgement.function == "main" && function.getNumResults() == 0
          ? ""
          : mainText(function, *judgement.witness);
  if (!main || !add(*main))
    return std::nullopt;
  std::optional<Lowering> lowering =
      llvm::expectedToOptional(Lowering::plan(*whole, /*forAnyOutput=*/true));
  if (!lowering || failed(verify(*whole)) || !lowersWhole(*lowering, *whole) ||
      !add(lowering->schedule))
    return std::nullopt;

  std::string text = printModule(*whole);
  std::vector<std::string> &steps = lowering->steps;
  if (StringRef(text).contains("transform.named_sequence"))
    steps.insert(steps.begin(), "test-transform-dialect-erase-schedule");
  if (!lowering->schedule.empty())
    steps.insert(steps.begin(), Lowering::scheduleStep.str());
  return NativeMain{text, "builtin.module(" + llvm::join(steps, ",") + ")"};
}
