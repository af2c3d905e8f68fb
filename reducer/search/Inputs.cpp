#include "reducer/search/Inputs.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;
using namespace assay;

/// `like` with the numbers `next`, `next + step` and so on in its elements.
static Attribute counting(Attribute like, int64_t &next, int64_t step) {
  auto scalar = [&](Type type) -> Attribute {
    int64_t number = std::exchange(next, next + step);
    if (isa<FloatType>(type))
      return FloatAttr::get(type, static_cast<double>(number));
    unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                    : type.getIntOrFloatBitWidth();
    return IntegerAttr::get(type, APInt(width, number, true, true));
  };
  if (isa<IntegerAttr, FloatAttr>(like))
    return scalar(cast<TypedAttr>(like).getType());
  SmallVector<Attribute> elements;
  if (auto array = dyn_cast<ArrayAttr>(like)) {
    for (Attribute element : array)
      elements.push_back(counting(element, next, step));
    return ArrayAttr::get(like.getContext(), elements);
  }
  auto dense = dyn_cast<DenseElementsAttr>(like);
  if (!dense || dense.empty() || !dense.getElementType().isIntOrIndexOrFloat())
    return like;
  for (int64_t index = 0; index < dense.size(); ++index)
    elements.push_back(scalar(dense.getElementType()));
  return DenseElementsAttr::get(dense.getType(), elements);
}

std::vector<std::string> assay::simplerInputs(WorkerState &state,
                                              const std::string &input,
                                              const unsigned &index) {
  MLIRContext &context = state.judge.context();
  ScopedDiagnosticHandler silence(&context,
                                  [](Diagnostic &) { return success(); });
  Attribute given = parseAttribute(input, &context);
  std::vector<std::string> simpler;
  if (!given)
    return simpler;
  // The bytes behind a pointer may be cut short.
  constexpr int64_t fewBytes = 16;
  if (auto bytes = dyn_cast<DenseIntElementsAttr>(given);
      bytes && bytes.getElementType().isInteger(8) &&
      bytes.getType().getRank() == 1 && bytes.size() > fewBytes)
    for (int64_t size = 1; size < bytes.size(); size *= 2) {
      int64_t next = index * 10 + 1;
      llvm::raw_string_ostream(simpler.emplace_back()) << counting(
          DenseElementsAttr::get(bytes.getType().clone(size), APInt(8, 0)),
          next, 1);
    }
  const std::pair<int64_t, int64_t> series[] = {{index * 10 + 1, 1},
                                                {0, 0},
                                                {1, 0},
                                                {2, 0},
                                                {3, 0},
                                                {4, 0},
                                                {5, 0},
                                                {8, 0},
                                                {-1, 0},
                                                {-2, 0}};
  for (auto [next, step] : series) {
    Attribute value = counting(given, next, step);
    if (value == given)
      break;
    llvm::raw_string_ostream(simpler.emplace_back()) << value;
  }
  return simpler;
}
