// RUN: mlir-assay run %s | FileCheck %s

func.func private @printMemrefI32(tensor<*xi32>)

func.func @main() -> (tensor<?x2xi32>, tensor<2xi32>, tensor<2x3xi32>,
                      tensor<2x3xi32>, tensor<?xindex>, tensor<?x3xi32>,
                      tensor<3x2xi32>, tensor<2x2xi32>, tensor<2x3xi32>,
                      tensor<2xf32>, index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %back = arith.constant -2 : index
  %nine = arith.constant 9 : i32
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>

  // CHECK:      rank = 3 offset = 0 sizes = [1, 3, 2]
  // CHECK-NEXT: {{\[\[\[}}1, 2],
  // CHECK-NEXT: [3, 4],
  // CHECK-NEXT: [5, 6]]]
  %shape = tensor.from_elements %c1, %c3, %c2 : tensor<3xindex>
  %anyShape = tensor.cast %shape : tensor<3xindex> to tensor<?xindex>
  %unranked = tensor.reshape %m(%anyShape) : (tensor<2x3xi32>, tensor<?xindex>) -> tensor<*xi32>
  call @printMemrefI32(%unranked) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: dense<{{\[}}[1, 3], [4, 6]]> : tensor<2x2xi32>
  %strided = tensor.extract_slice %m[0, 0] [%c2, 2] [1, 2] : tensor<2x3xi32> to tensor<?x2xi32>
  // CHECK-NEXT: dense<[6, 4]>
  %reversed = tensor.extract_slice %m[1, %c2] [1, 2] [1, %back] : tensor<2x3xi32> to tensor<2xi32>
  // CHECK-NEXT: dense<{{\[}}[1, 6, 3], [4, 4, 6]]>
  %inserted = tensor.insert_slice %reversed into %m[0, %c1] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
  // An update leaves a tensor that is still in use as it was.
  // CHECK-NEXT: dense<{{\[}}[1, 6, 3], [4, 4, 9]]>
  %updated = tensor.insert %nine into %inserted[%c1, %c2] : tensor<2x3xi32>

  // CHECK-NEXT: dense<[0, 0, 1, 4, 4, 5]>
  %squares = tensor.generate %c3 {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %padded = tensor.pad %squares low[1] high[%c2] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex> to tensor<?xindex>

  // CHECK-NEXT: dense<{{\[}}[9, 9, 9], [1, 2, 3], [4, 5, 6]]>
  %nines = tensor.splat %nine[%c1] : tensor<?x3xi32>
  %joined = tensor.concat dim(0) %nines, %m : (tensor<?x3xi32>, tensor<2x3xi32>) -> tensor<?x3xi32>
  // CHECK-NEXT: dense<{{\[}}[1, 2], [3, 4], [5, 6]]>
  %flat = tensor.collapse_shape %m [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>

  %columns = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  // CHECK-NEXT: dense<{{\[}}[3, 6], [1, 4]]>
  %gathered = tensor.gather %m[%columns] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %news = arith.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
  // CHECK-NEXT: dense<{{\[}}[30, 2, 10], [40, 5, 20]]>
  %scattered = tensor.scatter %news into %m[%columns] scatter_dims([1]) unique : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>

  // CHECK-NEXT: dense<[1.0, -2.0]>
  %bits = arith.constant dense<[0x3F800000, 0xC0000000]> : tensor<2xi32>
  %floats = tensor.bitcast %bits : tensor<2xi32> to tensor<2xf32>
  // CHECK-NEXT: 3 : index
  %rank = tensor.rank %unranked : tensor<*xi32>
  // CHECK-NEXT: 2 : index
  %size = tensor.dim %unranked, %c2 : tensor<*xi32>

  return %strided, %reversed, %inserted, %updated, %padded, %joined, %tall, %gathered, %scattered, %floats, %rank, %size
    : tensor<?x2xi32>, tensor<2xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<?xindex>, tensor<?x3xi32>, tensor<3x2xi32>, tensor<2x2xi32>, tensor<2x3xi32>, tensor<2xf32>, index, index
}
