#include "Checks/RaceWording.h"
#include "Checks/BarrierPlace.h"

namespace warplint {
using namespace ir;

static std::string nameThread(const RacePair &Pair, unsigned Side) {
  if (Pair.Threads[Side] == RacePair::EveryThread)
    return "every thread";
  if (Pair.Threads[Side] == RacePair::SomeThread)
    return "some thread";
  if (Pair.Threads[Side] == RacePair::AnotherThread)
    return "another thread";
  return "thread " + std::to_string(Pair.Threads[Side]) +
         (Pair.spansBlocks() ? " of block " + nameIndex(Pair.Sides[Side].Block)
                             : "");
}

static const char *verbOf(const Function &F, const AccessRecord &Side) {
  if (F[Side.Instr].isProduct())
    return Side.IsWrite ? "starts a matrix product into"
                        : "starts a matrix product from";
  if (F[Side.Instr].Code == Op::Transfer)
    return Side.IsWrite ? "starts a copy into" : "starts a copy out of";
  return F[Side.Instr].Code == Op::Scratch ? "uses"
         : !Side.IsWrite                   ? "reads"
         : Side.IsAtomic                   ? "atomically changes"
                                           : "writes";
}

static std::string nameElement(const FindingExplainer &Explainer,
                               const RacePair &Pair) {
  const AccessRecord &Later = Pair.Sides[1];
  if (!Pair.IsElementKnown)
    return "an element of " +
           Explainer.accessedName(
               Later.Instr,
               Explainer.Facts.accessed(Later.Instr).mayBe(Origin::Shared)
                   ? "the shared memory"
                   : "global memory");
  if (Pair.Object == TensorMemoryKey)
    return "tensor memory";
  std::string Name =
      Explainer.elementName(Later.Instr, Pair.Object, Pair.Offset, Later.Bytes);
  return Explainer.Facts.F[Later.Instr].Code == Op::Scratch
             ? "the temporary storage at " + Name
             : Name;
}

std::string describeRounds(const FunctionFacts &Facts, const RacePair &Pair) {
  std::optional<CarryingLoop> Carrying = findCarryingLoop(Facts, Pair);
  if (!Carrying)
    return "";
  return ", " + nameThread(Pair, 0) + " in round " +
         std::to_string(Carrying->Rounds[0]) + " of the loop and " +
         nameThread(Pair, 1) + " in round " +
         std::to_string(Carrying->Rounds[1]);
}

static std::string describeRecord(const FindingExplainer &Explainer,
                                  const SyncRecord &Record) {
  const Instr &I = Explainer.Facts.F[Record.Instr];
  std::string Scope = I.has(BlockScoped) ? " within the block" : "";
  switch (Record.Does) {
  case SyncRecord::BlockBarrier:
    return Explainer.siteName(Record.Instr) + " orders the block";
  case SyncRecord::WarpBarrier:
    return Explainer.siteName(Record.Instr) + " orders only lanes of warp " +
           std::to_string(Record.Who.Warp);
  case SyncRecord::PhaseWait:
  case SyncRecord::Protocol:
    return Explainer.siteName(Record.Instr);
  case SyncRecord::Fence:
    return "a fence" + Scope;
  case SyncRecord::Signal:
    return "a signal" + Scope;
  case SyncRecord::Wait:
    return "a test of the signal" + Scope;
  }
  llvm_unreachable("unknown record");
}

RaceTimeline drawTimeline(const FindingExplainer &Explainer,
                          const RacePair &Pair) {
  RaceTimeline Timeline{{nameThread(Pair, 0), nameThread(Pair, 1)}};
  auto NoteAt = [&](ValueId Id, std::string Text) {
    return Note{Explainer.Source.locate(Explainer.userLoc(Id)),
                std::move(Text)};
  };
  auto AddRecord = [&](const SyncRecord &Record) {
    Timeline.Steps.push_back(
        {{Record.concerns(Pair.Sides[0].When.Block, Pair.Threads[0]),
          Record.concerns(Pair.Sides[1].When.Block, Pair.Threads[1])},
         /*IsAccess=*/false,
         NoteAt(Record.Instr, describeRecord(Explainer, Record))});
  };
  std::optional<CarryingLoop> Carrying =
      findCarryingLoop(Explainer.Facts, Pair);
  auto AddAccess = [&](unsigned Side) {
    const AccessRecord &Own = Pair.Sides[Side];
    Timeline.Steps.push_back(
        {{Side == 0, Side == 1},
         /*IsAccess=*/true,
         NoteAt(Own.Instr,
                std::string(verbOf(Explainer.Facts.F, Own)) + " " +
                    nameElement(Explainer, Pair) +
                    (Carrying
                         ? " in round " + std::to_string(Carrying->Rounds[Side])
                         : ""))});
  };
  if (Pair.BarrierBefore)
    AddRecord(*Pair.BarrierBefore);
  AddAccess(0);
  llvm::for_each(Pair.Between, AddRecord);
  AddAccess(1);
  return Timeline;
}

std::string nameAccess(const FindingExplainer &Explainer, const RacePair &Pair,
                       unsigned Side) {
  return nameThread(Pair, Side) + " " +
         verbOf(Explainer.Facts.F, Pair.Sides[Side]) + " " +
         nameElement(Explainer, Pair);
}

/// The side at which the warning stands.
static unsigned ownSide(const Fault &Race) {
  const RacePair &Pair = *Race.Pair;
  return Pair.Threads[1] == Race.First.Thread &&
         Pair.Sides[1].Block == Race.First.Block &&
         Pair.Sides[1].Instr == Race.Site;
}

void noteRace(Draft &Warning, const FindingExplainer &Explainer,
              const Witness &Run) {
  const Fault &Race = Run.What;
  const RacePair &Pair = *Race.Pair;
  const Function &F = Explainer.Facts.F;
  unsigned Other = !ownSide(Race);
  Explainer.note(Warning, Race.Other,
                 nameThread(Pair, Other) + " " + verbOf(F, Pair.Sides[Other]) +
                     " it here");
  for (unsigned Side : {0, 1})
    if (Side == 0 || F[Race.Site].Frame != F[Race.Other].Frame)
      Explainer.noteEntryCall(Warning, Pair.Sides[Side].Instr,
                              nameThread(Pair, Side));
  if (Pair.isDeduced())
    Explainer.note(Warning, Race.Other, "if this access is reached");
  else
    Explainer.noteExample(Warning, Run, describeRounds(Explainer.Facts, Pair));
  Warning.Text.Timeline = drawTimeline(Explainer, Pair);
}

Draft startRace(const FindingExplainer &Explainer, CheckId Id,
                const Witness &Run, llvm::StringRef Missing) {
  const Fault &Race = Run.What;
  const RacePair &Pair = *Race.Pair;
  unsigned Own = ownSide(Race);
  std::string OtherVerb = verbOf(Explainer.Facts.F, Pair.Sides[!Own]);
  bool Overwrites = Own == 0 && OtherVerb == "writes";
  Draft Warning = Explainer.start(
      Id, Race.Site,
      nameAccess(Explainer, Pair, Own) + ", which " + nameThread(Pair, !Own) +
          " " + (Overwrites ? "overwrites" : OtherVerb) +
          (Pair.IsBetweenWrites && Race.isSerious() ? " differently" : "") +
          ", with " + Missing);
  noteRace(Warning, Explainer, Run);
  return Warning;
}

std::pair<SourceRef, uint64_t> lockstepCause(const FindingExplainer &Explainer,
                                             ValueId Site) {
  return {Explainer.functionOf(Site),
          std::hash<std::string>()(Explainer.accessedName(Site, ""))};
}

void addLockstepAliases(Draft &Warning, const FindingExplainer &Explainer,
                        llvm::ArrayRef<Witness> All) {
  auto Add = [&](ValueId Site) {
    Finding There = Explainer.start(CheckId::ImplicitLockstep, Site, "").Text;
    if (There.Check != Warning.Text.Check ||
        There.Where.Handle != Warning.Text.Where.Handle)
      addAlias(Warning.Text, {There.Check, There.Where, There.Function});
  };
  Add(Warning.Site);
  for (const Witness &Each : All)
    if (Each.What.Broken->Check == CheckId::ImplicitLockstep &&
        lockstepCause(Explainer, Each.What.Site) ==
            lockstepCause(Explainer, Warning.Site))
      Add(Each.What.Site);
}

} // namespace warplint
