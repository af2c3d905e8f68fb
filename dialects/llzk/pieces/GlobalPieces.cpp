// The pieces of LLZK programs that read and write globals.

#include "dialects/llzk/Dialect.h"
#include "dialects/llzk/pieces/ArrayVocabulary.h"
#include "generators/builder/GeneratorTable.h"
#include "generators/builder/Literals.h"

using namespace assay;
using namespace mlir;

namespace {
/// One or two globals, so that accesses meet.
struct LLZKGlobals {
  explicit LLZKGlobals(ProgramBuilder &b);

  bool read() {
    auto [name, type] = b.choices.pick(globals);
    b.define(
        createWithProperties(b, "global.read", {}, type, {{"name_ref", name}})
            ->getResult(0));
    return true;
  }
  bool write() {
    auto [name, type] = b.choices.pick(globals);
    createWithProperties(b, "global.write", b.value(type), {},
                         {{"name_ref", name}});
    return true;
  }

  ProgramBuilder &b;
  SmallVector<std::pair<Attribute, Type>> globals;
};
} // namespace

LLZKGlobals::LLZKGlobals(ProgramBuilder &b) : b(b) {
  ArrayVocabulary &words = ArrayVocabulary::of(b);
  for (int64_t count = b.choices.between(1, 2); count > 0; --count) {
    Type type = b.choices.pick<Type>(
        {words.felt, words.felt, b.ops.getIndexType(), b.ops.getI1Type()});
    StringAttr name = b.ops.getStringAttr(b.freshName("global"));
    Attribute first = type == words.felt
                          ? words.literalAttribute(APInt(8, b.choices.below(2)))
                          : drawLiteral(b.choices, type);
    b.atModuleLevel([&] {
      createWithProperties(b, "global.def", {}, {},
                           {{"sym_name", name},
                            {"type", TypeAttr::get(type)},
                            {"initial_value", first}});
    });
    globals.emplace_back(FlatSymbolRefAttr::get(name), type);
  }
}

void assay::addLLZKGlobalPieces(GeneratorTable &table) {
  table.addPieces("llzk-globals", {{"read", 20, &LLZKGlobals::read},
                                   {"write", 20, &LLZKGlobals::write}});
}
