#include "Monitors/ShadowMemory.h"

namespace warplint {
using namespace ir;

inline void ShadowMemory::compare(Conflict::Order Kind, const Touch &Earlier,
                                  const Touch &Later, unsigned Warp,
                                  ConflictHandler Report) const {
  assert(Later.Lanes.isSingle() && "accesses are added a lane at a time");
  if (!(Earlier.Bytes & Later.Bytes))
    return;
  unsigned Lane = Later.Lanes.first();
  for (unsigned Other : Earlier.Lanes - Later.Lanes)
    if (!Order.isOrdered(Warp, Other, Earlier.Time, Lane))
      return Report({Kind, Earlier, Later, Warp, Other, Lane});
}

void ShadowMemory::addRead(History &Past, const Touch &New, unsigned Warp,
                           ConflictHandler Report) const {
  compare(Conflict::WriteThenRead, Past.Written, New, Warp, Report);
  if (Past.Read.Time == New.Time && Past.Read.Bytes == New.Bytes) {
    Past.Read.Lanes |= New.Lanes;
    return;
  }
  if (Past.Read.Lanes != New.Lanes)
    Past.OlderRead = Past.Read;
  Past.Read = New;
}

void ShadowMemory::addWrite(History &Past, const Touch &New, unsigned Warp,
                            ConflictHandler Report) const {
  compare(Conflict::ReadThenWrite, Past.Read, New, Warp, Report);
  compare(Conflict::ReadThenWrite, Past.OlderRead, New, Warp, Report);
  compare(Conflict::WriteThenWrite, Past.Written, New, Warp, Report);
  if (Past.Written.Time == New.Time && Past.Written.Bytes == New.Bytes)
    Past.Written.Lanes |= New.Lanes;
  else
    Past.Written = New;
}

void ShadowMemory::add(const BlockState &State, const Access &Event,
                       ConflictHandler Report) {
  Touch New{Event.Instr, Order.now()};
  New.IsFromData = Event.Address.is(mark::Loaded | mark::Atomic);
  New.IsGuessed = State.Guessed.atLeast(Guess::Extent).meets(State.Active);
  New.Inputs = Event.Address.Inputs;
  for (auto [Thread, At] : Event.Places) {
    if (At.Object->Where != Space::Shared)
      continue;
    unsigned Warp = Thread / WarpSize;
    New.Lanes = LaneMask::only(Thread % WarpSize);
    for (int64_t Offset = At.Offset, End = Offset + Event.Bytes;
         Offset < End;) {
      unsigned Skip = byteInWord(Offset);
      unsigned Count = std::min<int64_t>(End - Offset, WordBytes - Skip);
      New.Bytes = ((1u << Count) - 1) << Skip;
      History &Past = Histories[subKey(At.Object->Name + Warp, wordOf(Offset))];
      if (Event.IsWrite)
        addWrite(Past, New, Warp, Report);
      else
        addRead(Past, New, Warp, Report);
      Offset += Count;
    }
  }
}

} // namespace warplint
