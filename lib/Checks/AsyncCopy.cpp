// cuda-async-copy: what an asynchronous copy writes must not be touched until
// the copy has been waited for, and what it reads must not change until then.

#include "Analysis/Hazards.h"
#include "Checks/BarrierPlace.h"
#include "Checks/ConflictCheck.h"
#include "Checks/RaceWording.h"

namespace warplint {
using namespace ir;

namespace {

constexpr unsigned Traits = Rule::Race;
/// The copy comes first.
constexpr Rule InFlight{CheckId::AsyncCopy, "in-flight", Traits};
/// The other access comes first.
constexpr Rule StartsEarly{CheckId::AsyncCopy, "starts-early",
                           Traits | Rule::KeptByOneThread};
constexpr Rule NoProxyFence{CheckId::AsyncCopy, "no-proxy-fence", Traits};

class AsyncCopy final : public ConflictCheck {
public:
  explicit AsyncCopy(const CheckContext &Context)
      : ConflictCheck(Context, Space::Shared) {
    F.forEachInstr([&](ValueId, const Instr &I, BlockId) {
      HasCopies |= I.Code == Op::Transfer;
    });
    HasUnseenReader = HasCopies && llvm::any_of(F.Values, [](const Instr &I) {
                        return I.Code == Op::External && I.Imm == UnseenRead;
                      });
  }

  void suspect(SiteSurvey &Survey) override {
    if (HasCopies)
      suspectAccesses(Survey, findSharedHazards(Facts));
  }

  std::optional<Draft>
  explainAmong(const Witness &Run, llvm::ArrayRef<Witness> All) const override {
    const Fault &Race = Run.What;
    const RacePair &Pair = *Race.Pair;
    // One wrapper of a load or a copy serves every stage of every kernel.
    Draft Warning = Explainer.start(Id, Race.Site, message(Race), Race.Other);
    Warning.SiteNoun = siteNoun();
    noteRace(Warning, Explainer, Run);
    if (Race.Broken == &NoProxyFence) {
      Warning.Cause = {Explainer.userLoc(Race.Site), 0};
      Explainer.note(Warning, Race.Other,
                     "run 'fence.proxy.async' in every thread that writes, "
                     "after its writes and before the barrier");
    } else if (Pair.Copy) {
      adviseWait(Warning, Pair);
    } else {
      adviseBarrier(Warning, Run, All);
    }
    // racecheck does not follow bulk copies.
    if (llvm::none_of(std::array{Race.Site, Race.Other}, [&](ValueId Side) {
          return F[Side].Code == Op::Transfer &&
                 !F[Side].isTransfer(CopyQueue::Plain);
        }))
      Warning.Shows = Symptom::Racecheck;
    // What hides a race at the access hides this too.
    for (CheckId Other : {CheckId::SharedRace, CheckId::ImplicitLockstep}) {
      Finding There = Explainer.start(Other, Race.Site, "").Text;
      addAlias(Warning.Text, {There.Check, There.Where, There.Function});
    }
    return Warning;
  }

private:
  bool judgesCopies() const override { return true; }

  bool restsOnSizes(const Fault &Race, const Evidence &Given) const override {
    const auto &[Earlier, Later] = Race.Pair->Sides;
    return needsOddSizes(Race, Given) ||
           (!Entry.IsLaunched && Earlier.IsWrite && Later.IsWrite &&
            needsManyElements(Race, Given));
  }

  const Rule *ruleFor(const Conflict &Pair) const override {
    if (Pair.LacksProxyFence)
      return &NoProxyFence;
    return F[Pair.Earlier.Instr].Code == Op::Transfer ? &InFlight
                                                      : &StartsEarly;
  }

  void onAccess(const BlockState &State, const Access &Event) override {
    if (!HasCopies)
      return;
    ConflictCheck::onAccess(State, Event);
    if (HasUnseenReader && F[Event.Instr].Code == Op::Transfer && Event.IsWrite)
      Faults.addDoubt(State, Event.Instr, Doubt::UnseenReader);
  }

  std::string message(const Fault &Race) const {
    const RacePair &Pair = *Race.Pair;
    std::string Later = nameAccess(Explainer, Pair, 1);
    std::string Earlier = "thread " + std::to_string(Pair.Threads[0]);
    if (Race.Broken == &NoProxyFence)
      return Later + ", which " + Earlier +
             " has written, with no proxy fence between the two";
    if (Pair.Copy)
      return Later + " while " +
             (Pair.Threads[0] == Pair.Threads[1] ? "its own" : Earlier + "'s") +
             " asynchronous copy may still be " +
             (Pair.Sides[0].IsWrite ? "writing" : "reading") + " it";
    if (Pair.Sides[0].IsWrite)
      return Later + ", which " + Earlier +
             " writes, with nothing ordering the two";
    return nameAccess(Explainer, Pair, 0) + ", which an asynchronous copy of " +
           "thread " + std::to_string(Pair.Threads[1]) +
           " refills, with nothing ordering the two";
  }

  bool followsLoopOf(ValueId Access, ValueId Wait) const {
    const ControlFlow &Flow = Facts.Flow;
    uint32_t Around = Flow.LoopOf[Flow.BlockOf[Wait]];
    return Around != None && Flow.Loops[Around].Latch < Flow.BlockOf[Access];
  }

  /// A test that is not repeated in a loop of its own only looks ahead.
  ValueId lastWaitOf(const RacePair &Pair) const {
    for (ValueId Test : llvm::reverse(Pair.PhaseTests))
      if (followsLoopOf(Pair.Sides[1].Instr, Test))
        return Test;
    return Pair.PhaseTests.back();
  }

  void adviseWait(Draft &Warning, const RacePair &Pair) const {
    const CopyStatus &Copy = *Pair.Copy;
    ValueId Later = Pair.Sides[1].Instr;
    std::string Barrier = nameBarrierFor(Pair).str();
    bool IsOwn = Pair.Threads[0] == Pair.Threads[1];
    std::string AndMeet =
        ", then " + Barrier + (IsOwn ? " if other threads use it too" : "");
    // One missing step spoils every array that its group fills.
    Warning.Cause = {Copy.Reached == CopyStatus::Uncommitted
                         ? Facts.Root.PatternLoc
                         : Explainer.anchorOf(Copy.Instr, Later),
                     Copy.Reached};
    auto NoteAt = [&](SourceRef Where, const llvm::Twine &Text) {
      Warning.Text.Notes.push_back(
          {Explainer.Source.locate(Where), Text.str()});
    };
    auto NoteStep = [&](const llvm::Twine &Text) {
      NoteAt(Warning.Cause.first, Text);
    };
    SourceRef Access = Explainer.anchorOf(Later, Pair.Sides[0].Instr);
    switch (Copy.Reached) {
    case CopyStatus::Uncommitted:
      if (!IsOwn && isWithinRole(Pair))
        return NoteAt(Explainer.anchorOf(Pair.Sides[0].Instr, Later),
                      "before this thread signals the other, let it commit "
                      "the copy and wait for its group, or leave the copy to "
                      "the mbarrier with 'cp.async.mbarrier.arrive'");
      return NoteAt(Access, "the copy is in no group yet: commit it and wait "
                            "for its group before this" +
                                AndMeet);
    case CopyStatus::Committed:
      NoteStep("its group is committed here, and not waited for since");
      return NoteAt(Access, "wait for that group before this" + AndMeet);
    case CopyStatus::LeftInFlight:
      if (followsLoopOf(Later, Copy.Instr)) {
        NoteStep("the last round of this wait leaves the copy's group in "
                 "flight");
        return NoteAt(Access, "wait for all groups between the loop and this" +
                                  AndMeet);
      }
      return NoteStep(
          "this wait leaves the latest " + llvm::Twine(Copy.Allowed) +
          " of the groups in flight, and " + llvm::Twine(Copy.Newer) +
          " came after the copy's: allow at most " + llvm::Twine(Copy.Newer) +
          " here, or commit an empty group wherever a copy is left out");
    case CopyStatus::Awaited:
      return NoteStep("this wait tells only its own thread that the copy is "
                      "complete: put " +
                      Barrier + " after it");
    case CopyStatus::OnBarrier:
      NoteStep("the copy reports to an mbarrier here");
      if (!Pair.PhaseTests.empty())
        NoteAt(Explainer.anchorOf(lastWaitOf(Pair), Later),
               "this wait is for another barrier, or for an earlier phase");
      return NoteAt(Access, "wait for that phase of the mbarrier before this, "
                            "in every thread that comes here");
    }
  }

  bool HasCopies = false, HasUnseenReader = false;
};

} // namespace

std::unique_ptr<Check> createAsyncCopy(const CheckContext &Context) {
  return std::make_unique<AsyncCopy>(Context);
}

} // namespace warplint
