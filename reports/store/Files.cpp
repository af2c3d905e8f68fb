#include "reports/store/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <random>
#include <unistd.h>

using namespace assay;
namespace fs = llvm::sys::fs;

static constexpr llvm::StringLiteral temporaryPrefix = ".mlir-assay-";
static constexpr llvm::StringLiteral temporarySuffix = ".tmp";

std::string assay::joinPath(const llvm::Twine &folder,
                            const llvm::Twine &name) {
  llvm::SmallString<128> path;
  llvm::sys::path::append(path, folder, name);
  return path.str().str();
}

llvm::Error assay::makeFolder(const llvm::Twine &path) {
  // LLVM's default would shut other users out, whatever the umask.
  if (std::error_code code =
          fs::create_directories(path, /*IgnoreExisting=*/true, fs::all_all))
    return llvm::createFileError(path, code);
  return llvm::Error::success();
}

llvm::Expected<std::string> assay::readWholeFile(const llvm::Twine &path) {
  constexpr uint64_t maxBytes = 256 << 20;
  fs::file_status status;
  if (std::error_code code = fs::status(path, status))
    return llvm::createFileError(path, code);
  if (!fs::is_regular_file(status))
    return llvm::createFileError(path, llvm::createStringError("not a file"));
  if (status.getSize() > maxBytes)
    return llvm::createFileError(
        path, llvm::createStringError("larger than 256 MiB"));
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

/// Writes `text` through to the disk, and closes the file.
static std::error_code writeAndClose(int descriptor, llvm::StringRef text) {
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  stream << text;
  stream.flush();
  std::error_code code;
  if (::fdatasync(descriptor) != 0 && errno != EINVAL)
    code = llvm::errnoAsErrorCode();
  stream.close();
  if (stream.has_error())
    code = stream.error();
  stream.clear_error();
  return code;
}

// llvm::writeToOutput would install LLVM's signal handlers over a campaign's.
static std::error_code replaceContents(const std::string &path,
                                       llvm::StringRef text) {
  int descriptor = -1;
  fs::file_status status;
  bool exists = !fs::status(path, status);
  if (exists && fs::is_other(status)) {
    std::error_code code =
        fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting);
    return code ? code : writeAndClose(descriptor, text);
  }
  llvm::SmallString<128> target;
  if (fs::real_path(path, target))
    target = path;
  // A process ID is not unique among the nodes that share a folder.
  std::string temporary = joinPath(
      llvm::sys::path::parent_path(target),
      temporaryPrefix + llvm::Twine(std::random_device()()) + temporarySuffix);
  if (std::error_code code = fs::openFileForWrite(
          temporary, descriptor, fs::CD_CreateNew, fs::OF_None,
          exists ? fs::owner_read | fs::owner_write
                 : fs::all_read | fs::all_write))
    return code;
  if (exists) {
    // Only root may give a file away, and not all file systems have modes.
    std::ignore = ::fchown(descriptor, status.getUser(), -1);
    std::ignore = ::fchown(descriptor, -1, status.getGroup());
    std::ignore = fs::setPermissions(descriptor, status.permissions());
  }
  std::error_code code = writeAndClose(descriptor, text);
  if (!code)
    code = fs::rename(temporary, target);
  if (code)
    ::unlink(temporary.c_str());
  return code;
}

llvm::Error assay::replaceFile(const llvm::Twine &path, llvm::StringRef text) {
  if (path.str() == "-") {
    llvm::outs() << text;
    return llvm::Error::success();
  }
  if (std::error_code code = replaceContents(path.str(), text))
    return llvm::createFileError(path, code);
  return llvm::Error::success();
}

void assay::removeTemporaryFiles(const llvm::Twine &folder) {
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code))
    if (llvm::StringRef name = llvm::sys::path::filename(entry->path());
        name.starts_with(temporaryPrefix) && name.ends_with(temporarySuffix))
      ::unlink(entry->path().c_str());
}

llvm::Expected<std::vector<std::string>>
assay::listFolder(const llvm::Twine &folder) {
  std::vector<std::string> paths;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code))
    if (!llvm::sys::path::filename(entry->path()).starts_with("."))
      paths.push_back(entry->path());
  if (code)
    return llvm::createFileError(folder, code);
  llvm::sort(paths);
  return paths;
}
