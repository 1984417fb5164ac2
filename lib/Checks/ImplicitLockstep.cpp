// cuda-implicit-lockstep: lanes of one warp must not exchange data through
// shared memory with nothing ordering them.

#include "Analysis/Appends.h"
#include "Analysis/Hazards.h"
#include "Checks/BarrierPlace.h"
#include "Checks/ConflictCheck.h"
#include "Checks/DeducedFaults.h"
#include "Checks/RaceWording.h"

namespace warplint {
using namespace ir;

namespace {

constexpr unsigned Traits = Rule::Race | Rule::KeptByOneThread;
constexpr Rule Unordered{CheckId::ImplicitLockstep, "unordered", Traits};
constexpr Rule TwoWrites{CheckId::ImplicitLockstep, "two-writes", Traits};

class ImplicitLockstep final : public ConflictCheck {
public:
  explicit ImplicitLockstep(const CheckContext &Context)
      : ConflictCheck(Context, Space::Shared) {}

  // Where cuda-shared-race is on, the sites are its own.
  void suspect(SiteSurvey &Survey) override {
    if (!Entry.Selection.isEnabled(CheckId::SharedRace) ||
        (Entry.Selection.shows(Id, Level::Strict) &&
         !Entry.Selection.shows(CheckId::SharedRace, Level::Strict)))
      suspectAccesses(Survey, findSharedHazards(Facts));
  }

  std::vector<Fault> deduce(const SuspectSet &,
                            const SearchResult &Searched) const override {
    std::vector<DeducedRace> Pairs = findUnorderedAppends(Facts, Roles);
    llvm::erase_if(Pairs, [&](const DeducedRace &Each) {
      return hasWitness(Each, Searched);
    });
    return faultsInReach(Facts, Pairs, Unordered, Searched);
  }

  std::optional<Draft>
  explainAmong(const Witness &Run, llvm::ArrayRef<Witness> All) const override {
    const Fault &Race = Run.What;
    bool IsDeduced = Race.Pair->isDeduced();
    std::string Reader = IsDeduced ? "a lane" : nameLaneOf(Race.First),
                Writer = IsDeduced ? "another lane" : nameLaneOf(Race.Second);
    bool IsWrite = Race.Pair->Sides[0].IsWrite && Race.Pair->Sides[1].IsWrite;
    Draft Warning = Explainer.start(
        Id, Race.Site,
        Reader + (IsWrite ? " writes" : " reads") + " shared memory that " +
            Writer + " writes, with nothing ordering the two");
    Warning.SiteNoun = siteNoun();
    Explainer.note(Warning, Race.Other, Writer + " writes it here");
    Explainer.noteExample(
        Warning, Run,
        IsDeduced
            ? ""
            : ", in warp " + std::to_string(Race.First.Thread / WarpSize) +
                  describeRounds(Facts, *Race.Pair));
    Warning.Text.Timeline = drawTimeline(Explainer, *Race.Pair);
    advise(Warning, Run, All);
    Warning.Cause = lockstepCause(Explainer, Race.Site);
    addLockstepAliases(Warning, Explainer, All);
    Warning.Shows = Symptom::Racecheck;
    return Warning;
  }

private:
  const Rule *ruleFor(const Conflict &Pair) const override {
    if (!Order.isInWarp(Pair.Earlier.When, Pair.EarlierThread,
                        Pair.LaterThread))
      return nullptr;
    return Pair.IsBetweenWrites ? &TwoWrites : &Unordered;
  }

  /// Whether only the example's block is one warp, and every warp of a larger
  /// one would make the same read.
  bool mayBeReadByOtherWarps(const Witness &Run) const {
    ValueId Read = Run.What.Site;
    return Run.Source.Route && Run.Setup.threads() <= WarpSize &&
           !Entry.HasAtMostThreads(WarpSize) && !F[Read].writesMemory() &&
           Facts.hasSite(SiteKind::Barrier) &&
           Facts.whenSettled().OfValue[F[Read].Operands[0]] <= Scope::Block &&
           Facts.whenSettled().OfBlock[Facts.Flow.BlockOf[Read]] <=
               Scope::Block;
  }

  /// Whether the read would still race after a barrier there, with the write of
  /// its own statement, as in `sums[lane] += sums[lane + 16]`.
  bool staysInOneStatement(const Witness &Run,
                           const BarrierPlace &Place) const {
    if (Run.What.isGuessed() || Run.What.Pair->isDeduced())
      return false;
    Probe Asked;
    Asked.BarrierBefore = Place.before();
    Outcome Ran = Probes.probe(subject(), Run.Source, Run.Choices, Asked);
    const Fault *Left = Ran.findLike(Run.What);
    return Left && !Left->Pair->Sides[0].IsWrite &&
           isInOneStatement(*Left->Pair);
  }

  void advise(Draft &Warning, const Witness &Run,
              llvm::ArrayRef<Witness> All) const {
    if (adviseAtomic(Warning, Run, All))
      return;
    // Only with cuda-shared-race off does such a pair come here.
    for (const Witness &Each : All)
      if (Each.What.Broken->Check == CheckId::SharedRace &&
          Each.What.Site == Run.What.Site &&
          Each.What.gravity() <= Run.What.gravity())
        return adviseBarrier(Warning, Each, {});
    if (mayBeReadByOtherWarps(Run))
      return adviseBarrier(Warning, Run, {});
    BarrierPlace Place(Facts, *Run.What.Pair);
    if (bool IsInOne = isInOneStatement(*Run.What.Pair);
        IsInOne || staysInOneStatement(Run, Place))
      return Explainer.note(
          Warning, IsInOne ? Run.What.Other : Run.What.Site,
          "lanes of a warp need not run in step: read into a local first, then "
          "'__syncwarp()', then write, with another '__syncwarp()' between a "
          "write and the next read; or exchange the values with a shuffle");
    Explainer.noteAt(
        Warning, Place.anchor(Explainer),
        std::string("lanes of a warp need not run in step: put '__syncwarp()' "
                    "before this") +
            (Place.isPassedBy(Scope::Warp)
                 ? ""
                 : ", with a mask of the lanes that come here") +
            ", or exchange the values with a shuffle");
  }
};

} // namespace

std::unique_ptr<Check> createImplicitLockstep(const CheckContext &Context) {
  return std::make_unique<ImplicitLockstep>(Context);
}

} // namespace warplint
