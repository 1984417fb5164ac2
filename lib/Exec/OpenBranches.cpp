#include "Exec/OpenBranches.h"

namespace warplint {
using namespace ir;

static Guess guessAt(uint8_t Marks) {
  return Marks & mark::Varying      ? Guess::Lanes
         : Marks & mark::SplitsWarp ? Guess::Extent
                                    : Guess::Warps;
}

OpenBranches::Branch &OpenBranches::open(BlockId Where, const Value &Condition,
                                         uint8_t Added) {
  auto Entry = llvm::find_if(
      Open, [&](const Branch &Each) { return Each.Where == Where; });
  if (Entry == Open.end())
    Entry = Open.insert(Entry, {Where});
  Entry->Marks |= Added;
  Entry->Inputs |= Condition.Inputs;
  if (Added)
    State.BranchMarks[Where] |= Added;
  if (Flow.Regions[Where].HasExit)
    MarksOfExits |= Added;
  if (Added & mark::AnySpread)
    (Flow.Regions[Where].HasExit ? GuessedForGood : Entry->Guessed)
        .add(guessAt(Added), State.Active);
  if (!Condition.Undefined.empty()) {
    Entry->Undefined.resize(State.Threads);
    for (unsigned Thread : State.ActiveThreads)
      if (Condition.Undefined[Thread])
        Entry->Undefined[Thread] = Condition.Undefined[Thread];
  }
  refresh();
  return *Entry;
}

void OpenBranches::leaveTest(BlockId Where, BlockId Target,
                             const ThreadSet &Threads, BlockId NextTest) {
  for (Branch &Each : Open) {
    if (Each.NextTest != Where || Each.Shared != Target)
      continue;
    State.forEachThread(Threads,
                        [&](unsigned Thread) { Each.Undefined[Thread] = 0; });
    Each.NextTest = NextTest;
  }
  refresh();
}

void OpenBranches::closeAt(BlockId Entered,
                           llvm::function_ref<bool(const Region &)> IsHeld,
                           llvm::function_ref<void(const Branch &)> Close) {
  bool Changed = !SetAside.empty();
  llvm::move(std::exchange(SetAside, {}), std::back_inserter(Open));
  llvm::erase_if(Open, [&](const Branch &Each) {
    const Region &Arms = Flow.Regions[Each.Where];
    if (Arms.contains(Entered))
      return false;
    bool Stays = IsHeld(Arms);
    if (!Stays || Entered == Arms.Join)
      Close(Each);
    if (Stays)
      SetAside.push_back(Each);
    return Changed = true;
  });
  if (Changed)
    refresh();
}

void OpenBranches::guessForGood(Guess Level, const ThreadSet &Threads) {
  GuessedForGood.add(Level, Threads);
  State.Guessed.add(Level, Threads);
}

void OpenBranches::refresh() {
  Marks = 0;
  Undefined.clear();
  State.Guessed = GuessedForGood;
  State.ControlMarks = MarksOfExits;
  for (const Branch &Each : Open) {
    State.ControlMarks |= Each.Marks;
    // An opaque condition that is the same for all only chose the path.
    if (Each.Marks & mark::AnySpread) {
      Marks |= mark::Opaque | (Each.Marks & mark::AnySpread);
      State.Guessed.add(Each.Guessed);
    }
    if (!Each.Undefined.empty())
      Undefined.resize(State.Threads);
    for (size_t Thread = 0; Thread < Each.Undefined.size(); ++Thread)
      Undefined[Thread] = std::max(Undefined[Thread], Each.Undefined[Thread]);
  }
}

} // namespace warplint
