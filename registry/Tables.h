// All that a dialect can register. Each table is defined by the part of the
// machinery that reads it.

#ifndef ASSAY_REGISTRY_TABLES_H
#define ASSAY_REGISTRY_TABLES_H

#include "registry/Registry.h"

namespace assay {

/// The meaning of ops and types.
class SemanticsTable;
/// Facts about ops that MLIR has no interface for.
class TraitTable;
/// Which atomic updates commute.
struct AtomicTable;
/// How to give scalable types a size.
struct ScaleTable;
/// How the outside calls a function.
struct Abi;
/// What passes may count on.
struct PromiseTable;
/// The way to native code.
struct LoweringTable;
/// What printing may change.
struct SyntaxTable;
/// The types that a context keeps by name.
struct NamedTypes;
/// Passes, their inputs and their liberties.
class PassTable;
/// What older releases of MLIR spell otherwise.
struct VersionTable;
/// Pieces and kinds of program.
struct GeneratorTable;
/// Mutations of a user's files.
struct MutationTable;
/// How to edit ops.
struct EditTable;
/// Reductions.
class ReductionTable;

} // namespace assay

#endif // ASSAY_REGISTRY_TABLES_H
