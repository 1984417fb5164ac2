#include "Search/HostRuns.h"

namespace warplint {

constexpr size_t MaxRecords = 8;

static std::optional<int64_t> choiceOf(const std::map<Key, int64_t> &Chosen,
                                       Key Name) {
  auto Found = Chosen.find(Name);
  return Found == Chosen.end() ? std::nullopt : std::optional(Found->second);
}

bool HostRuns::Record::holdsFor(const Scenario &Choices) const {
  return WasSteered == Choices.isSteered() &&
         llvm::all_of(Log.all(), [&](const Input &Each) {
           return choiceOf(Chosen, Each.Name) ==
                  choiceOf(Choices.Chosen, Each.Name);
         });
}

HostRun HostRuns::run(InputLog &Log) {
  assert(Log.all().empty() && "the host code runs first");
  const Scenario &Choices = Log.choices();
  auto Earlier = llvm::find_if(
      Recent, [&](const Record &Each) { return Each.holdsFor(Choices); });
  if (Earlier != Recent.end()) {
    Recent.splice(Recent.begin(), Recent, Earlier);
    Log = Earlier->Log;
    Log.continueWith(Choices);
    return Earlier->Result;
  }
  uint64_t Before = Host.Work;
  HostRun Result = runHost(Host, Log, Goal);
  Work += Host.Work - Before;
  if (Result.Launches.empty())
    return Result;
  if (Recent.size() == MaxRecords)
    Recent.pop_back();
  Recent.push_front({Choices.Chosen, Choices.isSteered(), Log, Result});
  return Result;
}

} // namespace warplint
