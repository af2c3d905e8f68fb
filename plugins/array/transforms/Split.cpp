// Rewrites what handles an array as a whole into accesses of its elements.

#include "plugins/array/transforms/Passes.h"

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace assay::llzk;

/// `type`, if it is an array that is to be split.
static ArrayType splittable(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  return array && array.isSplittable() ? array : nullptr;
}

/// The `leading` indices, then those of one element of `subarray`.
static SmallVector<Value> buildIndices(ImplicitLocOpBuilder &builder,
                                       ValueRange leading, ArrayType subarray,
                                       int64_t position) {
  SmallVector<Value> indices(leading);
  for (int64_t index : subarray.getIndicesOf(position))
    indices.push_back(arith::ConstantIndexOp::create(builder, index));
  return indices;
}

static SmallVector<Value> readElements(ImplicitLocOpBuilder &builder,
                                       Value array, ValueRange leading = {}) {
  ArrayType part =
      cast<ArrayType>(array.getType()).dropDimensions(leading.size());
  SmallVector<Value> elements;
  for (int64_t position : llvm::seq(*part.getNumElements()))
    elements.push_back(
        ReadOp::create(builder, part.getElementType(), array,
                       buildIndices(builder, leading, part, position)));
  return elements;
}

static void writeElements(ImplicitLocOpBuilder &builder, Value array,
                          ValueRange leading, ValueRange elements) {
  ArrayType part =
      cast<ArrayType>(array.getType()).dropDimensions(leading.size());
  for (auto [position, element] : llvm::enumerate(elements))
    WriteOp::create(builder, array,
                    buildIndices(builder, leading, part, position), element);
}

static SmallVector<Type> splitTypes(TypeRange types) {
  SmallVector<Type> parts;
  for (Type type : types) {
    if (ArrayType array = splittable(type))
      parts.append(*array.getNumElements(), array.getElementType());
    else
      parts.push_back(type);
  }
  return parts;
}

static SmallVector<Value> splitValues(ImplicitLocOpBuilder &builder,
                                      ValueRange values) {
  SmallVector<Value> parts;
  for (Value value : values) {
    if (splittable(value.getType()))
      parts.append(readElements(builder, value));
    else
      parts.push_back(value);
  }
  return parts;
}

/// Replaces `wholes` by what `parts` make up.
static void joinValues(ImplicitLocOpBuilder &builder, ValueRange wholes,
                       ValueRange parts) {
  for (Value whole : wholes) {
    ArrayType array = splittable(whole.getType());
    ValueRange own = parts.take_front(array ? *array.getNumElements() : 1);
    parts = parts.drop_front(own.size());
    whole.replaceAllUsesWith(array ? Value(NewOp::create(builder, array, own))
                                   : own.front());
  }
}

/// Gives each element the attributes of its array, with its indices appended to
/// the name `nameKey`.
static ArrayAttr splitAttributes(ArrayAttr dictionaries, TypeRange types,
                                 StringRef nameKey) {
  if (!dictionaries)
    return {};
  SmallVector<Attribute> parts;
  for (auto [dictionary, type] :
       llvm::zip(dictionaries.getAsRange<DictionaryAttr>(), types)) {
    ArrayType array = splittable(type);
    auto name = dictionary.getAs<StringAttr>(nameKey);
    if (!array || !name) {
      parts.append(array ? *array.getNumElements() : 1, dictionary);
      continue;
    }
    for (int64_t position : llvm::seq(*array.getNumElements())) {
      std::string text = name.str();
      for (int64_t index : array.getIndicesOf(position))
        text += "[" + std::to_string(index) + "]";
      NamedAttrList renamed(dictionary);
      renamed.set(nameKey, StringAttr::get(type.getContext(), text));
      parts.push_back(renamed.getDictionary(type.getContext()));
    }
  }
  return ArrayAttr::get(dictionaries.getContext(), parts);
}

static void splitFunction(DefOp function) {
  FunctionType type = function.getFunctionType();
  SmallVector<Type> inputs = splitTypes(type.getInputs());
  function.setArgAttrsAttr(splitAttributes(
      function.getArgAttrsAttr(), type.getInputs(), "function.arg_name"));
  function.setResAttrsAttr(splitAttributes(
      function.getResAttrsAttr(), type.getResults(), "function.res_name"));
  function.setFunctionType(type.clone(inputs, splitTypes(type.getResults())));
  if (function.isExternal())
    return;

  Block &entry = function.front();
  auto builder = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &entry);
  unsigned count = entry.getNumArguments();
  entry.addArguments(inputs, SmallVector(inputs.size(), function.getLoc()));
  joinValues(builder, entry.getArguments().take_front(count),
             entry.getArguments().drop_front(count));
  entry.eraseArguments(0, count);
}

static void splitCall(CallOp call) {
  ImplicitLocOpBuilder builder(call.getLoc(), call);
  auto split = CallOp::create(
      builder, splitTypes(call.getResultTypes()), call.getCallee(),
      splitValues(builder, call.getArgOperands()), call.getMapOperands(),
      call.getNumDimsPerMap(), call.getMapOpGroupSizes(),
      splitAttributes(call.getArgAttrsAttr(), call.getArgOperands().getTypes(),
                      "function.arg_name"),
      splitAttributes(call.getResAttrsAttr(), call.getResultTypes(),
                      "function.res_name"));
  split->setDiscardableAttrs(call->getDiscardableAttrDictionary());
  joinValues(builder, call.getResults(), split.getResults());
  call.erase();
}

void assay::llzk::splitSignatures(Operation *root) {
  root->walk([](Operation *op) {
    if (auto function = dyn_cast<DefOp>(op)) {
      splitFunction(function);
    } else if (auto call = dyn_cast<CallOp>(op)) {
      splitCall(call);
    } else if (isa<ReturnOp>(op)) {
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      op->setOperands(splitValues(builder, op->getOperands()));
    }
  });
}

static void replaceByNewArray(ImplicitLocOpBuilder &builder, Operation *op,
                              ValueRange elements) {
  Value array =
      NewOp::create(builder, cast<ArrayType>(op->getResult(0).getType()));
  writeElements(builder, array, {}, elements);
  op->getResult(0).replaceAllUsesWith(array);
  op->erase();
}

static void expandArrayOp(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](NondetOp nondet) {
        if (splittable(nondet.getType()))
          replaceByNewArray(builder, op, {});
      })
      .Case([&](NewOp made) {
        if (!made.getElements().empty() && splittable(made.getType()))
          replaceByNewArray(builder, op, made.getElements());
      })
      .Case([&](ExtractOp extract) {
        if (splittable(extract.getType()))
          replaceByNewArray(
              builder, op,
              readElements(builder, extract.getArray(), extract.getIndices()));
      })
      .Case([&](InsertOp insert) {
        if (!splittable(insert.getSource().getType()))
          return;
        writeElements(builder, insert.getArray(), insert.getIndices(),
                      readElements(builder, insert.getSource()));
        insert.erase();
      })
      .Case([&](LenOp length) {
        SmallVector<Value> folded;
        if (failed(builder.tryFold(length, folded)))
          return;
        length.replaceAllUsesWith(folded.front());
        length.erase();
      });
}

void assay::llzk::expandArrayOps(Operation *root) {
  root->walk([&](Operation *op) {
    if (op != root)
      expandArrayOp(op);
  });
}
