// Blends each sample with its neighbours, by the weights 1, 2, 1.
func.func @blur(%in: memref<8xi8>, %out: memref<6xi8>) {
  %two = arith.constant 2 : i16
  %four = arith.constant 4 : i16
  affine.for %i = 0 to 6 {
    %l = affine.load %in[%i] : memref<8xi8>
    %m = affine.load %in[%i + 1] : memref<8xi8>
    %r = affine.load %in[%i + 2] : memref<8xi8>
    %left = arith.extsi %l : i8 to i16
    %middle = arith.extsi %m : i8 to i16
    %right = arith.extsi %r : i8 to i16
    %twice = arith.muli %middle, %two : i16
    %sides = arith.addi %left, %right : i16
    %sum = arith.addi %sides, %twice : i16
    %mean = arith.divsi %sum, %four : i16
    %sample = arith.trunci %mean : i16 to i8
    affine.store %sample, %out[%i] : memref<6xi8>
  }
  return
}
