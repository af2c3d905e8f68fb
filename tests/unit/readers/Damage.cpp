#include "tests/unit/readers/Readers.h"

#include "llvm/ADT/StringExtras.h"

std::string assay::readers::damage(std::string bytes, const Reader &reader,
                                   std::mt19937 &random) {
  auto pick = [&](const auto &options) {
    return options[random() % std::size(options)];
  };
  static constexpr std::array numbers = {"0",
                                         "1",
                                         "-1",
                                         "3",
                                         "65",
                                         "0.5",
                                         "1e308",
                                         "-1e999",
                                         "4294967295",
                                         "4294967296",
                                         "9223372036854775807",
                                         "18446744073709551616"};
  static constexpr llvm::StringLiteral strays =
      llvm::StringLiteral::withInnerNUL("\0\n\r\t \"'\\%{}[]()<>,:=|-\xff");

  size_t start = random() % (bytes.size() + 1);
  size_t length = random() % (2U << random() % 5);
  switch (random() % 6) {
  case 0:
    return bytes.erase(start, random() % 8 == 0 ? bytes.size() : length);
  case 1: {
    std::string part = bytes.substr(start, length);
    for (unsigned count = random() % 8 == 0 ? 200 : 1; count > 0; --count)
      bytes.insert(start, part);
    return bytes;
  }
  case 2:
    return bytes.replace(start, length % 2, 1, pick(strays));
  case 3: {
    std::string other = pick(reader.samples);
    size_t from = random() % other.size();
    return bytes.replace(start, length, other.substr(from, random() % 32));
  }
  default:
    start = std::min(bytes.find_first_of("0123456789", start), bytes.size());
    length =
        llvm::StringRef(bytes).substr(start).take_while(llvm::isDigit).size();
    return bytes.replace(start, length, pick(numbers));
  }
}
