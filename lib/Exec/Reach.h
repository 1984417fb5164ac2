// Which sites executions came to, and at which they could tell what happens.

#ifndef WARPLINT_EXEC_REACH_H
#define WARPLINT_EXEC_REACH_H

#include "IR/IR.h"
#include "IR/LaneMask.h"
#include "Model/Doubt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace warplint {

/// Who made an access, and when.
struct Visit {
  /// One bit a warp.
  uint32_t Warps = 0;
  /// Of all those warps together.
  ir::LaneMask Lanes;
  /// The loops around it in whose later rounds it was made. See loopBit.
  uint8_t RepeatedLoops = 0;
  /// The highest of any of those loops.
  uint16_t LastRound = 0;

  /// In global memory: the name of the object, and the offset, of the first
  /// access.
  std::optional<std::pair<uint64_t, int64_t>> FirstPlace;

  /// For a loop inside so many others.
  static uint8_t loopBit(size_t Depth) {
    return 1 << std::min<size_t>(Depth, 7);
  }
  void add(const Visit &Other) {
    Warps |= Other.Warps;
    Lanes |= Other.Lanes;
    RepeatedLoops |= Other.RepeatedLoops;
    LastRound = std::max(LastRound, Other.LastRound);
  }
};

struct Reach {
  /// On any path, even a guessed one.
  llvm::DenseSet<ir::ValueId> Reached;
  /// Of the watched accesses.
  llvm::DenseMap<ir::ValueId, Visit> Visits;
  /// On a path that was executed, with all that a verdict needs.
  llvm::DenseSet<ir::ValueId> Judged;
  /// Why some execution could not judge a site. No other makes up for that.
  llvm::DenseMap<ir::ValueId, Doubt> Obstacles;
  /// The same, for what ceases to matter once some execution has judged it.
  llvm::DenseMap<ir::ValueId, Doubt> Setbacks;
  /// Where a lane read one that took no part, whether or not the value was
  /// used.
  llvm::DenseSet<ir::ValueId> ReadUndefined;

  /// Once a loop is cut short, it may be only this run that does not know a
  /// value.
  bool IsPastCut = false;
  llvm::DenseSet<ir::ValueId> JudgedBeforeCut, BlockedPastCut;

  void judge(ir::ValueId Site) {
    Judged.insert(Site);
    if (!IsPastCut)
      JudgedBeforeCut.insert(Site);
  }
  /// Whether some execution has judged it, and none was kept from that.
  bool isSettled(ir::ValueId Site) const {
    return Judged.contains(Site) && !Obstacles.contains(Site);
  }
  void addObstacle(ir::ValueId Site, Doubt Cause) {
    if (IsPastCut)
      BlockedPastCut.insert(Site);
    else
      Obstacles.try_emplace(Site, Cause);
  }
  /// To be called when the run is over.
  void settleCuts() {
    for (ir::ValueId Site : std::exchange(BlockedPastCut, {})) {
      addSetback(Site, Doubt::AfterShortenedLoop);
      if (!JudgedBeforeCut.contains(Site))
        Judged.erase(Site);
    }
    JudgedBeforeCut.clear();
  }
  void addSetback(ir::ValueId Site, Doubt Cause) {
    Setbacks.try_emplace(Site, Cause);
  }

  /// What stood in the way of a made-up run says little of the real ones.
  void demoteObstacles() {
    for (auto [Site, Cause] : Obstacles) {
      addSetback(Site, Cause);
      // The run has met a pair of accesses, or a wait, that it could not judge.
      if (Cause == Doubt::UnknownOrdering || Cause == Doubt::LaunchNotFollowed)
        Judged.erase(Site);
    }
    Obstacles.clear();
  }

  void add(const Reach &Later) {
    Reached.insert(Later.Reached.begin(), Later.Reached.end());
    Judged.insert(Later.Judged.begin(), Later.Judged.end());
    Obstacles.insert(Later.Obstacles.begin(), Later.Obstacles.end());
    Setbacks.insert(Later.Setbacks.begin(), Later.Setbacks.end());
    JudgedBeforeCut.insert(Later.JudgedBeforeCut.begin(),
                           Later.JudgedBeforeCut.end());
    BlockedPastCut.insert(Later.BlockedPastCut.begin(),
                          Later.BlockedPastCut.end());
    ReadUndefined.insert(Later.ReadUndefined.begin(),
                         Later.ReadUndefined.end());
    for (const auto &[Id, Made] : Later.Visits)
      Visits[Id].add(Made);
  }

  /// Whether any execution has come to the site, whatever it found there.
  bool wasVisited(ir::ValueId Site) const {
    return Reached.contains(Site) || Obstacles.contains(Site) ||
           Setbacks.contains(Site) || BlockedPastCut.contains(Site);
  }
};

} // namespace warplint

#endif
