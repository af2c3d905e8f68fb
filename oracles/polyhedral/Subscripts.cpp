#include "oracles/polyhedral/Subscripts.h"

using namespace assay;
using namespace assay::poly;

/// `dividend` without the factors of `divisor`. The coefficient stays.
static std::optional<Product> withoutFactors(Context &context, Product dividend,
                                             const Product &divisor,
                                             const Set &domain) {
  if (dividend.factors.size() < divisor.factors.size())
    return std::nullopt;
  for (Term factor : divisor.factors) {
    Term *found = llvm::find(dividend.factors, factor);
    if (found == dividend.factors.end())
      found = llvm::find_if(dividend.factors, [&](Term other) {
        return context.arithmetic.areEqual(factor, other, domain);
      });
    if (found == dividend.factors.end())
      return std::nullopt;
    dividend.factors.erase(found);
  }
  return dividend;
}

/// A size may be dynamic in one type, and static in another.
static Product withKnownFactors(Context &context, const Product &product,
                                const Set &domain) {
  Product result{product.coefficient};
  for (Term factor : product.factors) {
    std::optional<int64_t> value =
        context.arithmetic.constantOn(factor, domain);
    if (!value)
      result.factors.push_back(factor);
    else if (llvm::MulOverflow(result.coefficient, *value, result.coefficient))
      throw Unproved{"an address that overflows"};
  }
  return result;
}

namespace {
/// Shares out the terms of an address among the dimensions. However it does so,
/// the subscripts give that address.
struct Delinearizer {
  bool add(const Product &product, bool mayFold = true);
  bool addToOutermost(const Product &product);
  bool isStride(Term factor) const {
    return llvm::is_contained(strides.front().factors, factor);
  }

  Context &context;
  const Set &domain;
  std::vector<Product> strides;
  std::vector<Term> subscripts;
  unsigned budget = 2000;
};
} // namespace

bool Delinearizer::addToOutermost(const Product &product) {
  for (auto [stride, subscript] : llvm::zip(strides, subscripts)) {
    int64_t times =
        stride.coefficient > 0 ? product.coefficient / stride.coefficient : 0;
    std::optional<Product> rest =
        times ? withoutFactors(context, product, stride, domain) : std::nullopt;
    if (!rest)
      continue;
    rest->coefficient = times;
    Term part = context.terms.termOf(*rest);
    if (!context.arithmetic.numberOf(part))
      continue;
    Product remainder{product.coefficient % stride.coefficient,
                      product.factors};
    // The remainder may have no dimension, though the whole has an inner one.
    std::vector<Term> before = subscripts;
    subscript = context.terms.apply(Op::Add, subscript, part);
    if (remainder.coefficient == 0 || addToOutermost(remainder))
      return true;
    llvm::copy(before, subscripts.begin());
  }
  return false;
}

bool Delinearizer::add(const Product &product, bool mayFold) {
  if (product.coefficient == 0)
    return true;
  if (budget-- == 0)
    throw Unproved{"an address of too many terms"};
  // A sum is taken apart if it has strides in it, which it may unless other
  // factors are the stride.
  for (auto [position, factor] : llvm::enumerate(product.factors)) {
    if ((!factor->is(Op::Add) && !factor->is(Op::Sub)) || isStride(factor) ||
        (product.factors.size() > 1 && context.arithmetic.numberOf(factor)) ||
        (factor->a()->is(Op::SDiv) && factor->b()->is(Op::ZExt)))
      continue;
    Product others = product;
    others.factors.erase(others.factors.begin() + position);
    Terms &terms = context.terms;
    Term scale = terms.termOf(others);
    Term sign = terms.constant(factor->is(Op::Sub) ? -1 : 1);
    return add(productOf(terms.apply(Op::Mul, scale, factor->a()))) &&
           add(productOf(terms.apply(Op::Mul, terms.apply(Op::Mul, scale, sign),
                                     factor->b())));
  }
  if (product.factors.size() > 1 && mayFold &&
      strides.front().factors.size() + 1 < product.factors.size())
    return add(withKnownFactors(context, product, domain), false);
  return addToOutermost(product) ||
         (mayFold && add(withKnownFactors(context, product, domain), false));
}

std::optional<Subscripts> poly::subscriptsOf(Context &context,
                                             const Array &array, Term address,
                                             const Set &domain) {
  Terms &terms = context.terms;
  size_t rank = array.sizes.size();
  Delinearizer parts{context, domain, std::vector<Product>(rank),
                     std::vector(rank, terms.constant(0))};
  Term stride = terms.constant(static_cast<int64_t>(array.cell));
  for (size_t dim = rank; dim-- > 0;) {
    parts.strides[dim] = productOf(stride);
    if (dim > 0)
      stride = terms.apply(Op::Mul, stride, array.sizes[dim]);
  }
  if (!parts.add(productOf(address)))
    return std::nullopt;

  Subscripts result{std::vector<Aff>(rank)};
  Term carry = terms.constant(0);
  for (size_t dim = rank; dim-- > 0;) {
    Term subscript = terms.apply(Op::Add, parts.subscripts[dim], carry),
         size = array.sizes[dim];
    auto escapes = [&](Term candidate) {
      std::optional<Number> number = context.arithmetic.numberOf(candidate),
                            limit = context.arithmetic.signedOf(size);
      if (!number || !limit)
        throw Unproved{"a size that is not affine"};
      if (number->least >= 0 && number->most < limit->least)
        return Set();
      Set points =
          combine(isl_pw_aff_lt_set, number->value, context.inputs.constant(0));
      points = domain & (points | Set(combine(isl_pw_aff_ge_set, number->value,
                                              limit->value)));
      return context.inputs.allow(points) ? points : Set();
    };
    carry = terms.constant(0);
    Set wrong = dim > 0 ? escapes(subscript) : Set();
    // An index that counts down from the end of a row borrows one.
    if (Term borrowed = wrong ? terms.apply(Op::Add, subscript, size) : nullptr;
        wrong && !escapes(borrowed)) {
      subscript = borrowed;
      carry = terms.constant(-1);
    } else if (wrong && size->constant() > 0) {
      // It runs through several rows, as that of a collapsed view does.
      Term remainder = terms.apply(Op::SRem, subscript, size);
      carry = terms.apply(
          Op::Sub, terms.apply(Op::SDiv, subscript, size),
          terms.apply({.op = Op::ZExt, .width = 64},
                      terms.apply(Op::SLt, remainder, terms.constant(0))));
      subscript =
          terms.apply(Op::Sub, subscript, terms.apply(Op::Mul, carry, size));
    } else if (wrong) {
      context.inputs.forbid(wrong, "a subscript that may leave its dimension");
    }
    Number number = *context.arithmetic.numberOf(subscript);
    result.values[dim] = number.value;
    result.caveats.add(number);
  }
  return result;
}

llvm::SmallVector<Term, 4> poly::boxOf(Context &context, Product count,
                                       llvm::ArrayRef<Term> sizes,
                                       const Set &domain) {
  llvm::SmallVector<Term, 4> box;
  for (Term size : llvm::reverse(sizes)) {
    Product divisor = size ? productOf(size) : Product{0};
    auto divide = [&](const Product &dividend) {
      return divisor.coefficient > 0 &&
                     dividend.coefficient % divisor.coefficient == 0
                 ? withoutFactors(context, dividend, divisor, domain)
                 : std::nullopt;
    };
    std::optional<Product> rest = divide(count);
    if (!rest)
      rest = divide(withKnownFactors(context, count, domain));
    if (!rest)
      break;
    count = {rest->coefficient / divisor.coefficient, rest->factors};
    box.push_back(size);
  }
  box.push_back(context.terms.termOf(
      count.factors.size() > 1 ? withKnownFactors(context, count, domain)
                               : count));
  std::ranges::reverse(box);
  return box;
}

llvm::SmallVector<Term, 4> poly::guessInnerSizes(Terms &terms, Term address,
                                                 uint64_t cell) {
  // What multiplies each index, by the depth of its loop.
  std::map<unsigned, std::vector<Product>> strides;
  for (Product product : polynomialOf(address))
    if (Term *index = llvm::find_if(product.factors, std::mem_fn(&Node::depth));
        index != product.factors.end()) {
      unsigned depth = (*index)->depth;
      product.factors.erase(index);
      strides[depth].push_back(product);
    }
  llvm::SmallVector<Term, 4> sizes;
  Product inner{static_cast<int64_t>(cell)};
  for (const auto &[depth, sum] : llvm::reverse(strides)) {
    Product size = sum.front();
    if (sum.size() > 1 || size.factors.size() <= inner.factors.size() ||
        size.coefficient % inner.coefficient != 0)
      continue;
    size.coefficient = std::abs(size.coefficient) / inner.coefficient;
    for (Term factor : inner.factors)
      if (Term *found = llvm::find(size.factors, factor);
          found != size.factors.end())
        size.factors.erase(found);
    sizes.insert(sizes.begin(), terms.termOf(size));
    inner = productOf(terms.apply(Op::Mul, terms.termOf(inner), sizes.front()));
  }
  return sizes;
}
