// cuda-async-copy: what an asynchronous copy writes must not be touched until
// the copy has been waited for, and what it reads must not change until then.
// The same holds for an asynchronous matrix product.

#include "Analysis/Hazards.h"
#include "Checks/BarrierPlace.h"
#include "Checks/ConflictCheck.h"
#include "Checks/RaceWording.h"
#include "Checks/WaitAdvice.h"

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
      adviseWaitForProduct(Warning, Explainer, Pair);
    } else if (Pair.Copy) {
      adviseWaitForCopy(Warning, Explainer, Pair, nameBarrierFor(Pair),
                        isWithinRole(Pair));
    } else if (Pair.Object == TensorMemoryKey) {
      adviseOnTensorMemory(Warning, Explainer, Race);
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
    if (F[Event.Instr].Code == Op::Transfer && F[Event.Instr].has(ReachesPeers))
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

  std::vector<ValueId> Transfers;
};

} // namespace

std::unique_ptr<Check> createAsyncCopy(const CheckContext &Context) {
  return std::make_unique<AsyncCopy>(Context);
}

} // namespace warplint
