#include "Exec/OpenBranches.h"

namespace warplint {
using namespace ir;

void OpenBranches::open(BlockId Where, const Value &Condition, uint8_t Added) {
  auto Entry = llvm::find_if(
      Open, [&](const Branch &Each) { return Each.Where == Where; });
  if (Entry == Open.end())
    Entry = Open.insert(Entry, {Where});
  Entry->Marks |= Added;
  Entry->Inputs |= Condition.Inputs;
  if (Added & mark::Varying)
    (Flow.Regions[Where].HasExit ? GuessedForGood : Entry->Guessed) |=
        State.Active;
  if (!Condition.Undefined.empty()) {
    Entry->Undefined.resize(State.Threads);
    for (unsigned Thread : State.ActiveThreads)
      if (Condition.Undefined[Thread])
        Entry->Undefined[Thread] = Condition.Undefined[Thread];
  }
  refresh();
}

void OpenBranches::guessForGood(const ThreadSet &Threads) {
  GuessedForGood |= Threads;
  State.Guessed |= Threads;
}

void OpenBranches::refresh() {
  Marks = 0;
  Undefined.clear();
  State.Guessed = GuessedForGood;
  for (const Branch &Each : Open) {
    // An opaque condition that is the same for all only chose the path.
    if (Each.Marks & mark::Varying) {
      Marks |= mark::Unknown;
      State.Guessed |= Each.Guessed;
    }
    if (!Each.Undefined.empty())
      Undefined.resize(State.Threads);
    for (size_t Thread = 0; Thread < Each.Undefined.size(); ++Thread)
      Undefined[Thread] = std::max(Undefined[Thread], Each.Undefined[Thread]);
  }
}

} // namespace warplint
