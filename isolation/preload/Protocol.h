// What mlir-assay and the library that it preloads into a tool say to each
// other.
//
// The tool stops before its `main`, as the launcher. For each command line the
// launcher forks a server, which goes on until it first reads its input. For
// each input the server forks a run.

#ifndef ASSAY_ISOLATION_PRELOAD_PROTOCOL_H
#define ASSAY_ISOLATION_PRELOAD_PROTOCOL_H

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <sys/socket.h>

namespace assay::preload {

/// The launcher gets command lines here, as words that end in zeros. Each comes
/// with three standard streams and the socket of its server.
constexpr int launcherSocket = 3;
constexpr size_t maxCommandBytes = 1 << 16;

/// A server sends its process ID when it starts and when it is ready. A request
/// has three standard streams, and perhaps the file of a CodeRecord. The
/// answers are the run's process ID, and then its wait status.
using Answer = int;
constexpr size_t maxFiles = 4;

/// The start of a file whose rest holds copies of the tool's code, with
/// breakpoints. A run uses those, and notes each breakpoint that it reaches.
struct CodeRecord {
  struct Copy {
    uintptr_t start;
    size_t size, offsetInFile;
  };
  size_t numCopies;
  std::array<Copy, 1024> copies;
  /// The copies are used only during calls of this function, if it is not 0.
  uintptr_t gate;
  bool isInGate;

  /// Where the run died, innermost first.
  int numFrames;
  std::array<void *, 128> frames;

  /// The stack at each of the first breakpoints, if wanted. It ends in a null.
  bool wantsStacks;
  std::array<std::array<void *, 48>, 64> stacks;
  size_t count;
  std::array<uintptr_t, 1 << 20> reached;
};

/// A message with open files.
struct Parcel {
  explicit Parcel(std::span<char> bytes) : text{bytes.data(), bytes.size()} {
    header.msg_iov = &text;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
  Parcel(const Parcel &) = delete;
  Parcel &operator=(const Parcel &) = delete;

  bool send(int socket, std::span<const int> files) {
    header.msg_controllen = CMSG_SPACE(files.size_bytes());
    cmsghdr *part = CMSG_FIRSTHDR(&header);
    part->cmsg_len = CMSG_LEN(files.size_bytes());
    part->cmsg_level = SOL_SOCKET;
    part->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(part), files.data(), files.size_bytes());
    return sendmsg(socket, &header, MSG_NOSIGNAL) > 0;
  }

  /// The number of bytes. The files that did not come are negative.
  ssize_t receive(int socket, std::array<int, maxFiles> &files) {
    files.fill(-1);
    ssize_t size = recvmsg(socket, &header, MSG_CMSG_CLOEXEC);
    if (cmsghdr *part = size > 0 ? CMSG_FIRSTHDR(&header) : nullptr)
      std::memcpy(files.data(), CMSG_DATA(part), part->cmsg_len - CMSG_LEN(0));
    return size;
  }

private:
  iovec text;
  msghdr header = {};
  alignas(cmsghdr)
      std::array<char, CMSG_SPACE(maxFiles * sizeof(int))> control = {};
};

} // namespace assay::preload

#endif // ASSAY_ISOLATION_PRELOAD_PROTOCOL_H
