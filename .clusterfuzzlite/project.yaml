language: c++
fuzzing_engines:
  - libfuzzer
sanitizers:
  - address
architectures:
  - x86_64
