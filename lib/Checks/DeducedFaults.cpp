#include "Checks/DeducedFaults.h"
#include "Analysis/Claims.h"
#include "Analysis/Feasibility.h"
#include "Analysis/LookUps.h"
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

bool mayComeRound(const FunctionFacts &Facts, const DeducedRace &Pair,
                  const SearchResult &Searched) {
  const Function &F = Facts.F;
  if (Pair.Loop == None || !Searched.FollowedLaunch ||
      Searched.SawVariableGuess || !Searched.Sites.Reached.contains(Pair.Site))
    return true;
  const Loop &Rounds = Facts.Flow.Loops[Pair.Loop];
  unsigned Depth = 0;
  for (uint32_t Outer = Rounds.Parent; Outer != None;
       Outer = Facts.Flow.Loops[Outer].Parent)
    ++Depth;
  return (Searched.Sites.Visits.lookup(Pair.Other).RepeatedLoops &
          Visit::loopBit(Depth)) ||
         secondRoundOf(Facts, Rounds) == SecondRound::Likely ||
         llvm::any_of(ingredientsOf(F, F.Blocks[Rounds.Header].Body.back()),
                      [&](ValueId Id) {
                        return F[Id].Code == Op::Opaque ||
                               F[Id].Code == Op::Load;
                      });
}

std::vector<DeducedRace> findRacesOnData(const FunctionFacts &Facts,
                                         const SignalRoles &Roles,
                                         const SuspectSet &Suspects,
                                         const SearchResult &Searched) {
  std::vector<DeducedRace> Pairs =
      findUnorderedLookUps(Facts, Roles, Suspects.OtherSites);
  llvm::append_range(Pairs,
                     findCountsAfterClaims(Facts, Roles, Suspects.OtherSites));
  llvm::erase_if(Pairs, [&](const DeducedRace &Each) {
    return hasWitness(Each, Searched) || !mayComeRound(Facts, Each, Searched);
  });
  return Pairs;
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
