// The last few runs that were made to weigh faults. One run often shows a race
// at dozens of sites, and each of them asks for the same further runs.

#ifndef WARPLINT_SEARCH_RUNMEMO_H
#define WARPLINT_SEARCH_RUNMEMO_H

#include "Exec/Inputs.h"
#include <deque>

namespace warplint {

template <class Result> class RunMemo {
public:
  /// Compared has the stores whose values the run compares.
  Result recall(const Scenario &Choices, llvm::ArrayRef<ir::ValueId> Compared,
                llvm::function_ref<Result()> Run) {
    for (const Entry &Each : Entries)
      if (Each.Choices == Choices && Compared.equals(Each.Compared))
        return Each.Ran;
    if (Entries.size() == MaxEntries)
      Entries.pop_front();
    Entries.push_back({Choices, Compared, Run()});
    return Entries.back().Ran;
  }

private:
  static constexpr size_t MaxEntries = 24;

  struct Entry {
    Scenario Choices;
    std::vector<ir::ValueId> Compared;
    Result Ran;
  };
  std::deque<Entry> Entries;
};

} // namespace warplint

#endif
