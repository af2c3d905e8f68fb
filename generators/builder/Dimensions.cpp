#include "generators/builder/Dimensions.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace assay;
using namespace mlir;

SmallVector<int64_t> assay::drawPermutation(Choices &choices, unsigned count) {
  auto order = llvm::to_vector(llvm::seq<int64_t>(count));
  for (unsigned place = 0; place + 1 < count; ++place)
    std::swap(order[place], order[place + choices.below(count - place)]);
  return order;
}

SmallVector<int64_t> assay::drawOrder(Choices &choices, unsigned count,
                                      unsigned percent) {
  return choices.chance(percent) ? drawPermutation(choices, count)
                                 : llvm::to_vector(llvm::seq<int64_t>(count));
}

SmallVector<int64_t> assay::drawPositions(Choices &choices, unsigned rank,
                                          unsigned count) {
  SmallVector<int64_t> positions = drawPermutation(choices, rank);
  positions.truncate(count);
  llvm::sort(positions);
  return positions;
}

SmallVector<ReassociationIndices> assay::joiningAt(unsigned rank,
                                                   int64_t first) {
  SmallVector<ReassociationIndices> groups(rank - 1);
  for (int64_t dimension = 0; dimension < rank; ++dimension)
    groups[dimension - (dimension > first)].push_back(dimension);
  return groups;
}

SmallVector<Value> assay::indicesOfElement(ProgramBuilder &b,
                                           ArrayRef<int64_t> sizes,
                                           int64_t position) {
  return llvm::map_to_vector(delinearize(position, computeStrides(sizes)),
                             [&](int64_t index) { return b.index(index); });
}

Sizes assay::lanesOf(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? Sizes(vector.getShape()) : Sizes();
}

int64_t assay::factorNear(int64_t size, int64_t wish) {
  while (size % wish != 0)
    --wish;
  return wish;
}
