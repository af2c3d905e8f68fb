// Turns values into the bytes of a worker's requests and answers, and back.
// Both ends are the same program, so there is no format to version or check.
//
// It takes what can be copied as bytes, APInts, strings, vectors, sets,
// optionals, and structs of up to 20 such members.

#ifndef ASSAY_ISOLATION_WIRE_H
#define ASSAY_ISOLATION_WIRE_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <string>
#include <tuple>
#include <type_traits>

namespace assay {

namespace wire {

struct Writer {
  static constexpr bool reads = false;
  void raw(const void *data, size_t size) {
    bytes.append(static_cast<const char *>(data), size);
  }
  std::string bytes;
};

struct Reader {
  static constexpr bool reads = true;
  void raw(void *data, size_t size) {
    std::memcpy(data, bytes.data(), size);
    bytes = bytes.drop_front(size);
  }
  llvm::StringRef bytes;
};

struct AnyMember {
  template <typename T>
  operator T() const &&;
};

/// The most initialisers that the struct `T` takes.
template <typename T, typename... Members>
constexpr size_t countMembers() {
  if constexpr (requires { T{Members()..., AnyMember()}; })
    return countMembers<T, Members..., AnyMember>();
  else
    return sizeof...(Members);
}

template <typename T>
auto tieMembers(T &value) {
#define ASSAY_TIE(COUNT, ...)                                                  \
  if constexpr (countMembers<T>() == (COUNT)) {                                \
    auto &[__VA_ARGS__] = value;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }
  ASSAY_TIE(1, a)
  ASSAY_TIE(2, a, b)
  ASSAY_TIE(3, a, b, c)
  ASSAY_TIE(4, a, b, c, d)
  ASSAY_TIE(5, a, b, c, d, e)
  ASSAY_TIE(6, a, b, c, d, e, f)
  ASSAY_TIE(7, a, b, c, d, e, f, g)
  ASSAY_TIE(8, a, b, c, d, e, f, g, h)
  ASSAY_TIE(9, a, b, c, d, e, f, g, h, i)
  ASSAY_TIE(10, a, b, c, d, e, f, g, h, i, j)
  ASSAY_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
  ASSAY_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
  ASSAY_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  ASSAY_TIE(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  ASSAY_TIE(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  ASSAY_TIE(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  ASSAY_TIE(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  ASSAY_TIE(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  ASSAY_TIE(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  ASSAY_TIE(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
#undef ASSAY_TIE
}

/// Writes or reads `value`. A writer never changes it.
template <typename Stream, typename T>
void transfer(Stream &stream, T &value) {
  static_assert(
      !requires { value.drop_front(); },
      "the other process cannot see what a view refers to");
  if constexpr (std::is_trivially_copyable_v<T>) {
    stream.raw(static_cast<void *>(&value), sizeof(T));
  } else if constexpr (std::is_same_v<T, llvm::APInt>) {
    unsigned width = value.getBitWidth();
    transfer(stream, width);
    if constexpr (Stream::reads)
      value = llvm::APInt::getZero(width);
    stream.raw(const_cast<uint64_t *>(value.getRawData()),
               value.getNumWords() * sizeof(uint64_t));
  } else if constexpr (requires { value.has_value(); }) {
    bool present = value.has_value();
    transfer(stream, present);
    if constexpr (Stream::reads)
      value = present ? T(std::in_place) : T();
    if (present)
      transfer(stream, *value);
  } else if constexpr (requires { value.resize(0); }) {
    size_t size = value.size();
    transfer(stream, size);
    if constexpr (Stream::reads)
      value.resize(size);
    if constexpr (std::is_same_v<T, std::string>)
      stream.raw(value.data(), size);
    else
      for (auto &element : value)
        transfer(stream, element);
  } else if constexpr (requires { typename T::key_type; }) {
    std::vector<typename T::key_type> keys(value.begin(), value.end());
    transfer(stream, keys);
    if constexpr (Stream::reads)
      value = T(keys.begin(), keys.end());
  } else {
    std::apply([&](auto &...members) { (transfer(stream, members), ...); },
               tieMembers(value));
  }
}

} // namespace wire

template <typename... T>
std::string toWire(const T &...values) {
  wire::Writer writer;
  (wire::transfer(writer, const_cast<T &>(values)), ...);
  return std::move(writer.bytes);
}

/// `bytes` must come from toWire() with the same types.
template <typename... T>
void fromWire(llvm::StringRef bytes, T &...values) {
  wire::Reader reader{bytes};
  (wire::transfer(reader, values), ...);
}

} // namespace assay

#endif // ASSAY_ISOLATION_WIRE_H
