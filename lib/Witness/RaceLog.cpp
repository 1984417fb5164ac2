#include "Witness/RaceLog.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

void WarpOrder::synchronise(uint32_t Lanes, uint32_t Live, uint32_t Now) {
  if (!(Live & ~Lanes)) {
    Everyone = Now;
    return;
  }
  Clocks.resize(WarpSize);
  std::array<uint32_t, WarpSize> Merged{};
  forEachLane(Lanes, [&](unsigned Lane) {
    for (unsigned Other = 0; Other < WarpSize; ++Other)
      Merged[Other] = std::max(Merged[Other], Clocks[Lane][Other]);
  });
  forEachLane(Lanes, [&](unsigned Lane) { Merged[Lane] = Now; });
  forEachLane(Lanes, [&](unsigned Lane) { Clocks[Lane] = Merged; });
}

RaceLog::RaceLog(const Facts &Known, const Suspects &Wanted, Observations &Seen)
    : Wanted(Wanted), Seen(Seen) {
  for (ValueId Load : Wanted.SharedAccesses)
    Roles[Load].IsHazard = true;
  if (!Wanted.SharedAccesses.empty())
    Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.Code == Op::Store && !I.has(Presumed) &&
          Known.accessed(Id).mayBe(Origin::Shared))
        Roles[Id].IsHazard = true;
    });
  for (auto [Position, Candidate] : llvm::enumerate(Wanted.TestAndSets)) {
    Roles[Candidate.Load].Tests.push_back(Position);
    Roles.try_emplace(Candidate.Test);
    Roles[Candidate.Write].Writes.push_back(Position);
    for (ValueId Effect : Candidate.AlsoGuarded)
      Roles[Effect].Guards.push_back(Position);
  }
}

void RaceLog::beginBlock(const BlockState &Block) {
  State = &Block;
  Current.clear();
  synchroniseBlock();
}

void RaceLog::synchroniseWarp(unsigned Warp, uint32_t Lanes,
                              bool OrdersMemory) {
  if (Roles.empty())
    return;
  uint32_t Live = State->Present.Warps[Warp] & ~State->Exited.Warps[Warp];
  ++Now;
  MeetingOrder[Warp].synchronise(Lanes, Live, Now);
  if (OrdersMemory)
    MemoryOrder[Warp].synchronise(Lanes, Live, Now);
}

void RaceLog::synchroniseBlock() {
  LastBarrier = ++Now;
  Histories.clear();
}

template <class Visitor>
void RaceLog::forEachWord(const Access &Made, Visitor Visit) {
  Key OfWarp = Made.At.Object->Name + Made.Thread / WarpSize;
  for (int64_t Offset = Made.At.Offset, End = Offset + Made.Bytes; Offset < End;
       Offset = (Offset | 3) + 1) {
    unsigned Count = std::min<int64_t>(End - Offset, 4 - (Offset & 3));
    Visit(Histories[subKey(OfWarp, Offset >> 2)],
          Touch{Made.Instr, Now, 1u << Made.Thread % WarpSize,
                uint8_t(((1u << Count) - 1) << (Offset & 3)),
                Made.Address.is(mark::Loaded | mark::Atomic),
                Made.Address.Inputs});
  }
}

void RaceLog::checkOrder(const Touch &Earlier, const Touch &Later,
                         unsigned Thread, bool LaterReads, bool BothWrite) {
  unsigned Warp = Thread / WarpSize, Lane = Thread % WarpSize;
  if (!(Earlier.Bytes & Later.Bytes))
    return;
  // Lanes that all wrote one place at once each read what they wrote.
  bool WroteToo = LaterReads && hasLane(Earlier.Lanes, Lane);
  for (uint32_t Others = Earlier.Lanes & ~Later.Lanes; Others;
       Others &= Others - 1) {
    unsigned Other = firstLane(Others);
    if (MemoryOrder[Warp].isBefore(Other, Earlier.Time, Lane))
      continue;
    Fault::Mildness Mild = Fault::Serious;
    if (BothWrite || WroteToo)
      Mild = Fault::TwoWrites;
    else if (Earlier.FromData || Later.FromData)
      Mild = Fault::AddressFromData;
    else if (MeetingOrder[Warp].isBefore(Other, Earlier.Time, Lane))
      Mild = Fault::OnlyShuffleBetween;
    bool AtLater = LaterReads || BothWrite;
    ValueId Site = AtLater ? Later.Instr : Earlier.Instr;
    if (!Seen.isNews(Fault::UnorderedRead, Site, Mild, false))
      return;
    Fault Race{Fault::UnorderedRead, Site, Mild};
    Race.Other = AtLater ? Earlier.Instr : Later.Instr;
    Race.Warp = Warp;
    Race.Thread = Warp * WarpSize + (AtLater ? Lane : Other);
    Race.OtherThread = Warp * WarpSize + (AtLater ? Other : Lane);
    Race.Block = State->Index;
    Race.Inputs = Earlier.Inputs | Later.Inputs;
    return Seen.add(Race);
  }
}

RaceLog::Spot RaceLog::spotOf(const Access &Made) const {
  Key Object = Made.At.Object->Name;
  if (Made.At.Object->Where == Space::Shared)
    for (uint32_t Coordinate : State->Index)
      Object = subKey(Object, Coordinate);
  return {Object, Made.At.Offset};
}

void RaceLog::read(const Access &Read) {
  const Role &Plays = Roles.find(Read.Instr)->second;
  if (Plays.IsHazard && Read.At.Object->Where == Space::Shared)
    forEachWord(Read, [&](History &Past, const Touch &New) {
      checkOrder(Past.Written, New, Read.Thread, true, false);
      auto &[Latest, Older] = Past.Read;
      if (Latest.Time == Now && Latest.Bytes == New.Bytes) {
        Latest.Lanes |= New.Lanes;
        return;
      }
      if (Latest.Lanes != New.Lanes)
        Older = Latest;
      Latest = New;
    });
  for (unsigned Candidate : Plays.Tests) {
    Attempt *&Own = Current[{Candidate, Read.Thread}];
    if (!Own || Own->WroteAt)
      Own = &Attempts.emplace_back();
    *Own = {spotOf(Read), Now, 0, Read.Thread, State->Index};
  }
}

void RaceLog::write(const Access &Written) {
  const Role &Plays = Roles.find(Written.Instr)->second;
  if (Plays.IsHazard && Written.At.Object->Where == Space::Shared)
    forEachWord(Written, [&](History &Past, const Touch &New) {
      for (const Touch &Read : Past.Read)
        checkOrder(Read, New, Written.Thread, false, false);
      checkOrder(Past.Written, New, Written.Thread, false, true);
      if (Past.Written.Time == Now && Past.Written.Bytes == New.Bytes)
        Past.Written.Lanes |= New.Lanes;
      else
        Past.Written = New;
    });
  for (unsigned Candidate : Plays.Guards)
    if (Attempt *Own = Current.lookup({Candidate, Written.Thread});
        Own && Own->AlsoWrote.size() < 8)
      Own->AlsoWrote.push_back(spotOf(Written));
  for (unsigned Candidate : Plays.Writes)
    finishAttempt(Candidate, Written);
}

void RaceLog::call(ValueId Instr) {
  for (unsigned Candidate : Roles.find(Instr)->second.Guards)
    for (unsigned Thread : State->ActiveThreads)
      if (Attempt *Own = Current.lookup({Candidate, Thread}))
        Own->Called = true;
}

bool RaceLog::areOrdered(const Attempt &First, const Attempt &Second) const {
  if (First.Block != Second.Block)
    return false;
  if (First.Thread == Second.Thread || First.TestedAt < LastBarrier)
    return true;
  unsigned Warp = First.Thread / WarpSize;
  return Warp == Second.Thread / WarpSize &&
         MeetingOrder[Warp].isBefore(First.Thread % WarpSize, First.TestedAt,
                                     Second.Thread % WarpSize);
}

// `y * 8 + x` collides only in a block wider than its author's. Such threads
// differ in two coordinates.
bool RaceLog::mayMeetByShapeAlone(const Attempt &First,
                                  const Attempt &Second) const {
  if (!State->AssumedExtent)
    return false;
  unsigned Differing = 0, A = First.Thread, B = Second.Thread;
  for (auto [Axis, Extent] : llvm::enumerate(*State->AssumedExtent)) {
    Differing +=
        (A % Extent != B % Extent) + (First.Block[Axis] != Second.Block[Axis]);
    A /= Extent;
    B /= Extent;
  }
  return Differing > 1;
}

void RaceLog::finishAttempt(unsigned Candidate, const Access &Written) {
  Attempt *Own = Current.lookup({Candidate, Written.Thread});
  if (!Own || Own->WroteAt || Own->Tested != spotOf(Written) ||
      State->Arbitrated.has(Written.Thread))
    return;
  Own->WroteAt = Now;
  const Attempt *Rival =
      std::exchange(LastWriter[{Candidate, Own->Tested}], Own);
  // A few conflicts of each candidate are enough to find a serious one.
  constexpr size_t MaxConflicts = 4096;
  if (Rival && !areOrdered(*Rival, *Own) && Conflicts.size() < MaxConflicts)
    Conflicts.push_back(
        {Candidate, Rival, Own, Written.Address.is(mark::Loaded | mark::Atomic),
         mayMeetByShapeAlone(*Rival, *Own), Written.Address.Inputs});
}

// What else a test guards is known only once the threads have run on.
void RaceLog::endLaunch() {
  for (const Conflict &Each : Conflicts) {
    const TestAndSet &Candidate = Wanted.TestAndSets[Each.Candidate];
    bool SharesMore = (Each.First->Called && Each.Second->Called) ||
                      llvm::any_of(Each.First->AlsoWrote, [&](const Spot &At) {
                        return llvm::is_contained(Each.Second->AlsoWrote, At);
                      });
    Fault::Mildness Mild = Fault::Serious;
    if (Each.FromData)
      Mild = Fault::AddressFromData;
    else if (Each.FromShape)
      Mild = Fault::ParticularStride;
    else if (Candidate.WritesConstant && !SharesMore)
      Mild = Fault::WritesOneConstant;
    if (!Seen.isNews(Fault::TestThenSet, Candidate.Test, Mild, false))
      continue;
    Fault Race{Fault::TestThenSet, Candidate.Test, Mild};
    Race.Other = Candidate.Write;
    Race.Thread = Each.First->Thread;
    Race.Block = Each.First->Block;
    Race.OtherThread = Each.Second->Thread;
    Race.OtherBlock = Each.Second->Block;
    Race.Inputs = Each.Inputs;
    Seen.add(Race);
  }
}

} // namespace warplint
