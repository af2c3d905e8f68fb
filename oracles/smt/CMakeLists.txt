# Without exceptions, z3++.h drops errors silently.
assay_component(smt NO_MLIR EXCEPTIONS)
