// The reads of lanes that took no part in a collective, and the first use of
// each. The value carries a tag from the one to the other.

#ifndef WARPLINT_EXEC_UNDEFINEDREADS_H
#define WARPLINT_EXEC_UNDEFINEDREADS_H

#include "Exec/Attendance.h"

namespace warplint {

class UndefinedReads {
public:
  UndefinedReads(const BlockState &State, Reach &Sites)
      : State(State), Sites(Sites) {}

  /// The culprits are the lanes that were read, and Absence is None if they are
  /// gone for good. A reader's tag is the result plus its lane. The result is 0
  /// if the lanes parted on a guess.
  UndefinedTag add(LaneSnapshot Lanes, Attendance::AbsenceId Absence);
  void use(UndefinedTag Tag, ir::ValueId User, unsigned Thread);

  /// Waits for the end of the block, since a lane that was read may yet turn
  /// out to have made the call in another arm.
  void reportUses(const Attendance &Absences,
                  const ObserverList &Observers) const;

  size_t size() const { return Reads.size(); }

private:
  struct Read {
    LaneSnapshot Lanes;
    Attendance::AbsenceId Absence;
    bool IsUsed = false;
  };
  struct Use {
    UndefinedTag Tag;
    ir::ValueId User;
    bool IsGuessed;
  };

  size_t indexOf(UndefinedTag Tag) const {
    assert(Tag >= ir::WarpSize && Tag / ir::WarpSize <= Reads.size() &&
           "tag of another run");
    return Tag / ir::WarpSize - 1;
  }

  const BlockState &State;
  Reach &Sites;
  std::deque<Read> Reads;
  std::vector<Use> Uses;
};

} // namespace warplint

#endif
