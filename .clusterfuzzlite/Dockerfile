# BASE_BUILDER is the full name of OSS-Fuzz's image `base-builder`. Its apt must
# offer MLIR 22. A service that passes no arguments needs a default here.
ARG BASE_BUILDER
FROM ${BASE_BUILDER}
COPY . $SRC/mlir-assay
WORKDIR $SRC/mlir-assay
RUN scripts/install-packages cmake ninja-build g++ libz3-dev libisl-dev llvm-22-dev \
    libmlir-22-dev mlir-22-tools
COPY .clusterfuzzlite/build.sh $SRC/
