// Turns values into the bytes of a worker's requests and answers, and back.
// Both ends are the same program, so there is no format to version or check.
//
// Numbers, enums, strings, vectors and optionals work as they are. A struct
// needs a `wireFields(T &)` that returns std::tie of its members.

#ifndef ASSAY_ISOLATION_WIRE_H
#define ASSAY_ISOLATION_WIRE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <optional>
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

/// Writes or reads `value`. A writer never changes it.
template <typename Stream, typename T>
void transfer(Stream &stream, T &value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    stream.raw(static_cast<void *>(&value), sizeof(T));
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
  } else {
    std::apply([&](auto &...fields) { (transfer(stream, fields), ...); },
               wireFields(value));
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
