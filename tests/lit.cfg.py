"""Settings of the lit tests. Run them with `lit build/tests[/FOLDER[/FILE]]`."""

# lit defines `config` before it runs this file.
# ruff: noqa: F821

import glob
import os
import shutil

import lit.formats

config.name = "mlir-assay"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "test-plugins", "test-tools", "unit"]
config.test_source_root = os.path.join(config.assay_source_dir, "tests")
config.test_exec_root = os.path.join(config.assay_build_dir, "tests")

# mlir-assay, mlir-opt, mlir-runner, FileCheck, not and split-file.
config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.assay_build_dir, "bin"),
        config.llvm_tools_dir,
        config.environment["PATH"],
    ]
)

if config.sanitizers:
    config.available_features.add("sanitizers")
# The version on which the outcomes in corpora/regressions were recorded.
if config.llvm_version == "22.1.8":
    config.available_features.add("recorded-mlir")
for openmp in glob.glob("/usr/lib/*/libomp.so.5"):
    config.available_features.add("openmp")
    config.substitutions.append(("%openmp", openmp))
if shutil.which("script"):
    config.available_features.add("script")

libraries = os.path.join(config.assay_build_dir, "lib")
for feature, path in {
    "libfuzzer": "bin/mlir-assay-libfuzzer",
    "afl": "bin/mlir-assay-afl",
    "instrumented-plugin": "lib/test-plugins/instrumented.so",
}.items():
    if os.path.exists(os.path.join(config.assay_build_dir, path)):
        config.available_features.add(feature)
if os.uname().machine == "x86_64":
    config.available_features.add("breakpoints")

runner_libraries = ",".join(
    os.path.join(config.llvm_lib_dir, f"libmlir_{name}.so")
    for name in ("runner_utils", "c_runner_utils")
)
config.substitutions += [
    ("%plugins", os.path.join(libraries, "mlir-assay")),
    ("%test_plugins", os.path.join(libraries, "test-plugins")),
    ("%runner_libs", runner_libraries),
    ("%llvm_libs", config.llvm_lib_dir),
    ("%build", config.assay_build_dir),
    ("%cxx", config.assay_cxx),
    ("%root", config.assay_source_dir),
    # `fuzz %planted` is a campaign with two bugs that fail in one way, and often.
    # Its programs owe nothing to the bundled generators, so with `-p` it also
    # serves a test that must not meet a bug of MLIR's.
    (
        "%planted",
        f"planted --smt off --plugin {libraries}/test-plugins/faulty-patterns.so",
    ),
    ("%faulty_opt", os.path.join(config.test_source_root, "faulty-opt")),
    # `%exits 3 COMMAND` passes if COMMAND ends with that status.
    ("%exits", os.path.join(config.test_source_root, "exits")),
]
