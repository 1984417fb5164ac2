// cuda-async-copy: what an asynchronous copy writes must not be touched until
// the copy has been waited for, and what it reads must not change until then.
// The same holds for an asynchronous matrix product.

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
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.Code == Op::Transfer)
        Transfers.push_back(Id);
      else if (I.Code == Op::Collective && Facts.siteOf(Id).MayReachPeers &&
               Facts.siteOf(Id).Kind == SiteKind::MbarrierBytes &&
               !Transfers.empty())
        CopiesToPeers.insert(Transfers.back());
    });
  }

  void suspect(SiteSurvey &Survey) override {
    if (!Transfers.empty())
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
    } else if (Pair.Copy && F[Pair.Sides[0].Instr].isProduct()) {
      adviseWaitForProduct(Warning, Pair);
    } else if (Pair.Copy) {
      adviseWait(Warning, Pair);
    } else if (Pair.Object == TensorMemoryKey) {
      // The read may be meant for this product's result, or for the last one's.
      Warning.Cause = {Explainer.anchorOf(Race.Site, Race.Other), 0};
      Warning.Text.Notes.push_back(
          {Explainer.Source.locate(Warning.Cause.first),
           "read a result only after a wait for the mbarrier of its "
           "'tcgen05.commit', and start the next product there only after a "
           "barrier or an arrival that follows the read"});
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
    if (Transfers.empty())
      return;
    ConflictCheck::onAccess(State, Event);
    if (CopiesToPeers.contains(Event.Instr))
      Faults.addDoubt(State, Event.Instr, Doubt::UnknownPartner);
    if (F[Event.Instr].isProduct() && !Event.IsWrite &&
        Event.Address.is(mark::Opaque))
      for (ValueId Each : Transfers)
        if (!F[Each].isOutwardTransfer() && !F[Each].isProduct())
          Faults.addDoubt(State, Each, Doubt::UnseenReader);
  }

  const char *nameTransfer(const AccessRecord &Side) const {
    return F[Side.Instr].isProduct() ? "asynchronous matrix product"
                                     : "asynchronous copy";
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
             " " + nameTransfer(Pair.Sides[0]) + " may still be " +
             (Pair.Sides[0].IsWrite ? "writing" : "reading") + " it";
    if (Pair.Sides[0].IsWrite)
      return Later + ", which " + Earlier +
             " writes, with nothing ordering the two";
    return nameAccess(Explainer, Pair, 0) + ", which an " +
           nameTransfer(Pair.Sides[1]) + " of thread " +
           std::to_string(Pair.Threads[1]) +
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
    // A product reads what other threads have brought too.
    bool IsOwn = Pair.Threads[0] == Pair.Threads[1] && !F[Later].isProduct();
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
      if (Pair.Threads[0] != Pair.Threads[1] && isWithinRole(Pair))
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

  void adviseWaitForProduct(Draft &Warning, const RacePair &Pair) const {
    const CopyStatus &Status = *Pair.Copy;
    ValueId Product = Pair.Sides[0].Instr, Later = Pair.Sides[1].Instr;
    bool HasStep = Status.Reached != CopyStatus::Uncommitted;
    // One missing step spoils both matrices.
    Warning.Cause = {
        Explainer.anchorOf(HasStep ? Status.Instr : Product, Later),
        Status.Reached};
    auto Note = [&](const llvm::Twine &Text) {
      Warning.Text.Notes.push_back(
          {Explainer.Source.locate(Warning.Cause.first), Text.str()});
    };
    constexpr llvm::StringLiteral ThenSignal =
        "; the barrier or the arrival that frees its memory must come after "
        "that";
    switch (Status.Reached) {
    case CopyStatus::Uncommitted:
      return Note(
          F[Product].isTransfer(CopyQueue::WarpGroupOperands)
              ? "follow the product with 'wgmma.commit_group' and "
                "'wgmma.wait_group'" +
                    ThenSignal
              : llvm::Twine(
                    "follow the product with 'tcgen05.commit', and wait for "
                    "that mbarrier before its memory is used"));
    case CopyStatus::Committed:
      return Note("the product's group is committed here: wait for it with "
                  "'wgmma.wait_group'" +
                  ThenSignal);
    case CopyStatus::LeftInFlight:
      return Note(
          "this wait leaves the product's group in flight: allow at most " +
          llvm::Twine(Status.Newer) + " here, or wait again later" +
          ThenSignal);
    case CopyStatus::Awaited:
      return Note(
          "this wait tells only its own warpgroup that the product is "
          "complete: put a barrier after it, or an arrival that the other "
          "thread waits for");
    case CopyStatus::OnBarrier:
      return Note(
          "the product reports to an mbarrier here: wait for that phase, "
          "or for that of a later commit, before its memory is used");
    }
  }

  std::vector<ValueId> Transfers;
  /// What these do in other blocks is not followed.
  llvm::DenseSet<ValueId> CopiesToPeers;
};

} // namespace

std::unique_ptr<Check> createAsyncCopy(const CheckContext &Context) {
  return std::make_unique<AsyncCopy>(Context);
}

} // namespace warplint
