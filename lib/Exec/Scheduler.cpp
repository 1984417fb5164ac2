#include "Exec/Scheduler.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

void Scheduler::send(BlockId Target, BlockId From, const ThreadSet &Threads) {
  assert(Threads.any() && "no thread takes the edge");
  assert(llvm::none_of(Waiting,
                       [&](const Arrival &Each) {
                         return Each.Threads.meets(Threads);
                       }) &&
         "a thread would wait in two places");
  for (Arrival &Earlier : Waiting)
    if (Earlier.Target == Target && Earlier.From == From) {
      Earlier.Threads |= Threads;
      return;
    }
  Waiting.push_back({Target, From, Threads});
}

llvm::ArrayRef<Scheduler::Arrival> Scheduler::takeNext() {
  assert(!isIdle() && "no thread waits");
  Running.clear();
  if (Waiting.size() == 1) {
    Running.swap(Waiting);
    return Running;
  }
  BlockId Earliest = None;
  for (const Arrival &Each : Waiting)
    Earliest = std::min(Earliest, Each.Target);
  llvm::erase_if(Waiting, [&](const Arrival &Each) {
    if (Each.Target == Earliest)
      Running.push_back(Each);
    return Each.Target == Earliest;
  });
  return Running;
}

} // namespace warplint
