#include "Checks/DeducedFaults.h"
#include "Checks/InReach.h"
#include "Monitors/RacePair.h"

namespace warplint {
using namespace ir;

bool hasWitness(const DeducedRace &Pair, const SearchResult &Searched) {
  return llvm::any_of(Searched.Witnesses, [&](const Witness &Run) {
    const Fault &Found = Run.What;
    return Found.isSerious() && Found.Broken->has(Rule::Race) &&
           llvm::any_of(std::array{Found.Site, Found.Other}, [&](ValueId Side) {
             return Side == Pair.Site || Side == Pair.Other;
           });
  });
}

std::vector<Fault> faultsInReach(const FunctionFacts &Facts,
                                 llvm::ArrayRef<DeducedRace> Pairs,
                                 const Rule &Broken,
                                 const SearchResult &Searched) {
  if (Pairs.empty())
    return {};
  std::vector<bool> InReach = blocksInReach(Facts, Searched.Coverage);
  std::vector<Fault> Races;
  for (const DeducedRace &Each : Pairs) {
    if (llvm::any_of(std::array{Each.Site, Each.Other}, [&](ValueId Side) {
          return !InReach[Facts.Flow.BlockOf[Side]];
        }))
      continue;
    auto Pair = std::make_shared<RacePair>(Facts, Each);
    bool IsSiteLater = Pair->Sides[1].Instr == Each.Site;
    Fault &Race = Races.emplace_back(
        Fault{&Broken, Each.Site, nullptr, PathKind::Guessed, Each.Other});
    Race.First.Thread = Pair->Threads[IsSiteLater];
    Race.Second.Thread = Pair->Threads[!IsSiteLater];
    Race.Pair = std::move(Pair);
  }
  return Races;
}

} // namespace warplint
