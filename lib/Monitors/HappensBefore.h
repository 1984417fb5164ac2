// Which accesses of a block's threads come before which.
//
// Time counts watched accesses and synchronisations. Within a warp the order is
// kept as vector clocks. Between warps only a block barrier orders anything.

#ifndef WARPLINT_MONITORS_HAPPENSBEFORE_H
#define WARPLINT_MONITORS_HAPPENSBEFORE_H

#include "Exec/Observer.h"

namespace warplint {

using Timestamp = uint32_t;

/// It must hear of each event before the observers that ask it.
class HappensBefore final : public Observer {
public:
  /// The time of the latest access.
  Timestamp now() const { return Now; }

  bool isBeforeBlockBarrier(Timestamp Time) const { return Time < LastBarrier; }
  /// Whether something that is not understood has happened since Time.
  bool mayBeOrdered(Timestamp Time) const { return Time < LastUnknown; }
  /// Whether a barrier of the two lanes lies between Time and now.
  bool isOrdered(unsigned Warp, unsigned Earlier, Timestamp Time,
                 unsigned Later) const {
    return Barriers[Warp].isBefore(Earlier, Time, Later);
  }
  /// The same for any collective, even one that orders no memory.
  bool haveMet(unsigned Warp, unsigned Earlier, Timestamp Time,
               unsigned Later) const {
    return Meetings[Warp].isBefore(Earlier, Time, Later);
  }

private:
  class WarpClocks {
  public:
    void synchronise(ir::LaneMask Lanes, ir::LaneMask Live, Timestamp Now);
    bool isBefore(unsigned Earlier, Timestamp Time, unsigned Later) const {
      return Time < WholeWarp ||
             (!Clocks.empty() && Time < Clocks[Later][Earlier]);
    }

  private:
    /// When all live lanes last met. Most warps need no more than this.
    Timestamp WholeWarp = 0;
    std::vector<std::array<Timestamp, ir::WarpSize>> Clocks;
  };

  // Time never starts again, so what earlier blocks left in the clocks orders
  // nothing of this one's.
  void onBlockBegin() override { LastBarrier = ++Now; }
  void onAccess(const BlockState &, const Access &) override { ++Now; }
  void onSynchronisation(const BlockState &State,
                         const Synchronisation &Event) override;

  Timestamp Now = 1, LastBarrier = 0, LastUnknown = 0;
  std::array<WarpClocks, MaxWarps> Barriers, Meetings;
};

} // namespace warplint

#endif
