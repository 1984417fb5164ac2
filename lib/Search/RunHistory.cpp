#include "Search/RunHistory.h"
#include "Monitors/RacePair.h"

namespace warplint {
using namespace ir;

void RunHistory::add(const LaunchOutcome &Launch, const Attempt &Tried,
                     const llvm::DenseSet<RuleAtSite> &Broken) {
  for (ValueId Site : Launch.Sites.Reached)
    ++TimesReached[Site];
  for (RuleAtSite Sort : Broken)
    ++TimesBroken[Sort];
  if (llvm::none_of(Launch.Faults.all(),
                    [](const Fault &Each) { return Each.Stuck != nullptr; }))
    for (ValueId Site : Launch.Sites.Reached)
      if (Launch.Sites.Obstacles.contains(Site) ||
          Launch.Sites.Setbacks.contains(Site))
        ++TimesNotFollowed[Site];
  if (llvm::none_of(llvm::make_second_range(Launch.Sites.Visits),
                    std::mem_fn(&Visit::Warps)))
    return;
  Accesses &Made = Launches.emplace_back();
  const Scenario &Choices = Tried.Choices;
  Made.HasSmallData =
      Choices.Data == DataPattern::Scattered ||
      (Choices.Data == DataPattern::Ones && !Choices.DataNumber);
  for (const Fault &Each : Launch.Faults.all())
    if (Each.Pair)
      Made.Racing[Each.Site] |= Each.Broken->has(Rule::SpansWarps);
  // What an unknown instruction may order was not found safe.
  for (const auto &[Site, Visited] : Launch.Sites.Visits)
    if (Launch.Faults.Unjudged.Obstacles.lookup(Site) != Doubt::UnknownOrdering)
      Made.Visits[Site] = Visited;
  Made.WasCutShort = Tried.Ran.WasCutShort;
}

/// A race takes both of its accesses, two threads, and its loop's second round.
bool RunHistory::Accesses::couldShow(const Fault &Race) const {
  Visit Own = Visits.lookup(Race.Site), Other = Visits.lookup(Race.Other);
  if (!Own.Warps || !Other.Warps)
    return false;
  if (Race.LoadedIndices == 1 && !HasSmallData)
    return false;
  // A shortened loop may have left out the very rounds that race.
  if (WasCutShort && !Racing.contains(Race.Site) &&
      llvm::any_of(Race.Pair->Sides, [](const AccessRecord &Side) {
        return !Side.Rounds.empty();
      }))
    return false;
  if (Race.RefillRound > Visits.lookup(Race.Pair->Sides[1].Instr).LastRound)
    return false;
  Own.add(Other);
  if (Race.CarryingLoops & ~Own.RepeatedLoops)
    return false;
  if (Race.Broken->has(Rule::SpansWarps))
    return !llvm::has_single_bit(Own.Warps);
  return Race.First.Thread == Race.Second.Thread ||
         !llvm::has_single_bit(Own.Warps) || !Own.Lanes.isSingle();
}

bool RunHistory::Accesses::shows(const Fault &Race) const {
  if (!Racing.contains(Race.Site))
    return false;
  if (!Race.Broken->has(Rule::SpansWarps) || Racing.at(Race.Site))
    return true;
  // Where one warp makes an access, the other thread may happen to be of it.
  return llvm::has_single_bit(Visits.lookup(Race.Site).Warps) ||
         llvm::has_single_bit(Visits.lookup(Race.Other).Warps);
}

bool RunHistory::Accesses::isByFew(ValueId Access) const {
  Visit Made = Visits.lookup(Access);
  return llvm::popcount(Made.Warps) * llvm::popcount(Made.Lanes.bits()) <= 2;
}

bool RunHistory::wasAvoided(const Fault &Guessed) const {
  // A run that has lost track of the barriers passes every wait.
  if (!Guessed.Pair)
    return TimesReached.lookup(Guessed.Site) -
               (Guessed.Stuck ? TimesNotFollowed.lookup(Guessed.Site) : 0) >
           TimesBroken.lookup({Guessed.Broken, Guessed.Site});
  // The smallest sizes leave an access to a thread or two, which need not meet
  // another.
  auto IsDegenerate = [&](const Accesses &Tried, ValueId Side) {
    return Tried.isByFew(Side) &&
           llvm::any_of(Launches, [&](const Accesses &Each) {
             return Each.shows(Guessed) && !Each.isByFew(Side);
           });
  };
  return llvm::any_of(Launches, [&](const Accesses &Each) {
    return Each.couldShow(Guessed) && !Each.shows(Guessed) &&
           !IsDegenerate(Each, Guessed.Site) &&
           !IsDegenerate(Each, Guessed.Other);
  });
}

} // namespace warplint
