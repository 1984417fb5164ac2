#include "Exec/Scheduler.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

void Scheduler::add(std::vector<Arrival> &List, const Arrival &New) {
  assert(New.Threads.any() && "no thread takes the edge");
  assert(llvm::none_of(List,
                       [&](const Arrival &Each) {
                         return Each.Threads.meets(New.Threads);
                       }) &&
         "a thread would stand in two places");
  for (Arrival &Earlier : List)
    if (Earlier.Target == New.Target && Earlier.From == New.From &&
        Earlier.Step == New.Step) {
      Earlier.Threads |= New.Threads;
      return;
    }
  List.push_back(New);
}

void Scheduler::resume(const ThreadSet &Threads) {
  llvm::erase_if(Stopped, [&](Arrival &Each) {
    if (Each.Threads.meets(Threads))
      add(Ready, {Each.Target, None, Each.Threads & Threads, Each.Step});
    Each.Threads -= Threads;
    return !Each.Threads.any();
  });
}

bool Scheduler::anyStandsIn(llvm::function_ref<bool(BlockId)> Test) const {
  return llvm::any_of(llvm::concat<const Arrival>(Ready, Stopped),
                      [&](const Arrival &Each) { return Test(Each.Target); });
}

static std::pair<BlockId, uint32_t> placeOf(const Scheduler::Arrival &Each) {
  return {Each.Target, Each.Step == None ? 0 : Each.Step + 1};
}

llvm::ArrayRef<Scheduler::Arrival> Scheduler::takeNext() {
  assert(!isIdle() && "no thread is ready");
  Running.clear();
  if (Ready.size() == 1) {
    Running.swap(Ready);
    return Running;
  }
  auto Earliest = placeOf(Ready.front());
  for (const Arrival &Each : Ready)
    Earliest = std::min(Earliest, placeOf(Each));
  llvm::erase_if(Ready, [&](const Arrival &Each) {
    if (placeOf(Each) == Earliest)
      Running.push_back(Each);
    return placeOf(Each) == Earliest;
  });
  return Running;
}

} // namespace warplint
