// mlir-assay merge: unites the folders of campaigns.

#include "driver/Commands.h"
#include "driver/Setup.h"
#include "reports/formats/Text.h"
#include "reports/store/Store.h"

using namespace assay;

CommandResult assay::mergeCommand(const Arguments &arguments) {
  llvm::Expected<Results> results = readResults(arguments);
  if (!results)
    return results.takeError();
  std::string folder = *arguments.value(OPT_Output);
  llvm::Expected<FindingStore> store = FindingStore::open(folder);
  if (!store)
    return store.takeError();
  unsigned added = 0;
  for (const auto &[id, finding] : results->findings) {
    llvm::Expected<bool> isNew = store->add(finding);
    if (!isNew)
      return isNew.takeError();
    added += *isNew;
  }
  for (const auto &[id, run] : results->runs)
    if (llvm::Error error = store->save(run))
      return error;
  llvm::outs() << folder << ": merged "
               << counted(results->findings.size(), "finding") << " (" << added
               << " new) of " << counted(results->runs.size(), "run") << "\n";
  return statusAfterReading(*results);
}
