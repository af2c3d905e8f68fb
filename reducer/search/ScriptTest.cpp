#include "reducer/search/ScriptTest.h"

#include "isolation/Subprocess.h"
#include "reports/store/Files.h"

#include "llvm/Support/FileSystem.h"

using namespace assay;
namespace fs = llvm::sys::fs;

llvm::Expected<std::unique_ptr<ScriptTest>>
ScriptTest::create(std::vector<std::string> command, const Limits &limits) {
  if (!fs::can_execute(command.front()))
    return llvm::createStringError(command.front() +
                                   ": not a file that can be run");
  llvm::SmallString<128> folder, script(command.front());
  std::error_code code = fs::make_absolute(script);
  if (!code)
    code = fs::createUniqueDirectory("mlir-assay-reduce", folder);
  if (code)
    return llvm::createStringError("cannot make a temporary folder: " +
                                   code.message());
  auto test = std::make_unique<ScriptTest>();
  test->command = std::move(command);
  test->command.front() = script.str();
  test->command.push_back(joinPath(folder, "case.mlir"));
  test->folder = folder.str();
  test->limits = limits;
  return test;
}

ScriptTest::~ScriptTest() { std::ignore = fs::remove_directories(folder); }

llvm::Error ScriptTest::require(const Candidate &candidate) {
  if (llvm::Error error =
          replaceFile(command.back(), candidate.text.program.text))
    return error;
  ProgramRun run = runProgram(command, "", limits, {.endsOnInterrupt = true});
  if (run.death)
    return llvm::createStringError(command.front() + ": " +
                                   run.death->description);
  // A shell ends so when it cannot find or start a command.
  if (run.status == 126 || run.status == 127)
    return llvm::createStringError(command.front() + ": cannot run: " +
                                   llvm::StringRef(run.errors).trim());
  if (run.status == 0)
    return llvm::createStringError(
        command.front() + " exits with 0, so the input is not interesting");
  return llvm::Error::success();
}

std::optional<size_t>
ScriptTest::firstThatHolds(llvm::MutableArrayRef<Candidate> candidates) {
  for (auto [index, candidate] : llvm::enumerate(candidates))
    if (!llvm::errorToBool(require(candidate)))
      return index;
  return std::nullopt;
}
