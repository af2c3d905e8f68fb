#!/usr/bin/env bash
# Builds a libFuzzer program for each main target into $OUT, for ClusterFuzzLite
# and OSS-Fuzz. It takes their variables. $OUT then needs nothing but glibc.
# MLIR_ASSAY_BUILD may name a finished build, which is used as it is.
set -euo pipefail
source=$SRC/mlir-assay
build=${MLIR_ASSAY_BUILD:-$WORK/build}
targets=(mem2reg sroa tiling cache-removal array)

case $SANITIZER in
address | undefined | none) ;;
*)
  echo "SANITIZER=$SANITIZER needs an MLIR that is built with it" >&2
  exit 1
  ;;
esac

# The library gets none of their flags. It must match the packaged MLIR, which
# has libstdc++ and no sanitiser, and its own coverage would mislead the engine.
if [ -z "${MLIR_ASSAY_BUILD:-}" ]; then
  CFLAGS='' CXXFLAGS='' cmake -S "$source" -B "$build" -G Ninja -Wno-dev \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DASSAY_BUILD_TESTS=OFF -DASSAY_WERROR=OFF
  cmake --build "$build" --target MLIRAssay plugins
fi

mkdir -p "$OUT/lib/mlir-assay"
cp "$build"/lib/mlir-assay/*.so "$OUT/lib/mlir-assay"
mapfile -t needed < <(ldd "$build/lib/libMLIRAssay.so" |
  awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }')
cp -L "$build"/lib/libMLIRAssay.so* "${needed[@]}" "$OUT/lib"

# The program names every library itself, since only its search path is in $OUT.
read -ra flags <<<"$CXXFLAGS"
read -ra engine <<<"$LIB_FUZZING_ENGINE"
"$CXX" "${flags[@]}" -std=c++20 -I"$source" -o "$WORK/fuzzer" \
  "$source/fuzz-targets/engines/entries/LibFuzzer.cpp" "${engine[@]}" \
  -Wl,--no-as-needed "$OUT"/lib/*.so* -Wl,-rpath,\$ORIGIN/lib

for target in "${targets[@]}"; do
  fuzzer=$OUT/mlir-assay-libfuzzer-$target
  cp "$WORK/fuzzer" "$fuzzer"
  # A context frees no type and no attribute.
  printf '[libfuzzer]\ndetect_leaks=0\nmutate_depth=1\n[asan]\ndetect_leaks=0\n' \
    >"$fuzzer.options"
  (cd "$source/corpora/seeds/$target" &&
    cmake -E tar cf "${fuzzer}_seed_corpus.zip" --format=zip -- *)
done
