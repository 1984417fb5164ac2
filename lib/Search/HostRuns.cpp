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
         choiceOf(Chosen, UsualSizeKey) ==
             choiceOf(Choices.Chosen, UsualSizeKey) &&
         llvm::all_of(Ran->Log.all(), [&](const Input &Each) {
           return choiceOf(Chosen, Each.Name) ==
                  choiceOf(Choices.Chosen, Each.Name);
         });
}

HostRun HostRuns::run(InputLog &Log) {
  const Scenario &Choices = Log.choices();
  auto Earlier = llvm::find_if(
      Recent, [&](const Record &Each) { return Each.holdsFor(Choices); });
  std::shared_ptr<const HostMemo::Run> Ran;
  if (Earlier != Recent.end()) {
    Recent.splice(Recent.begin(), Recent, Earlier);
    Ran = Earlier->Ran;
  } else {
    Ran = Host.run(Log, Goal);
    Work += Ran->Work;
    if (!Ran->Result.Launches.empty())
      Recent.push_front({Choices.Chosen, Choices.isSteered(), Ran});
    if (Recent.size() > MaxRecords)
      Recent.pop_back();
  }
  Log = Ran->Log;
  Log.continueWith(Choices);
  return Ran->Result;
}

} // namespace warplint
