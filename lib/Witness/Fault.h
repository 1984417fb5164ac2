// A rule seen to break in one execution.

#ifndef WARPLINT_WITNESS_FAULT_H
#define WARPLINT_WITNESS_FAULT_H

#include "Witness/LaneSet.h"
#include "Witness/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace warplint {

using Dim3 = std::array<uint32_t, 3>;

struct Fault {
  enum Rule : uint8_t {
    /// Culprits make the call, and their mask leaves them out.
    CallerNotInMask,
    /// The mask names Culprits, which make the call with another mask.
    MasksDiffer,
    /// The mask names Culprits, which go around the call.
    LanesSkip,
    /// Culprits have exited or do not exist, and the instruction needs them.
    WarpIncomplete,
    /// Thread reads OtherThread, which takes no part. Other uses the value.
    UndefinedSource,
    /// As UndefinedSource, where the source lane went around the call.
    SkippedSource,
    BadWidth,
    /// Culprits go around a block barrier.
    ThreadsSkip,
    /// Thread and OtherThread both test at Site and write at Other.
    TestThenSet,
    /// Thread reads at Site what OtherThread writes at Other.
    UnorderedRead,
  };
  /// Why a fault is shown only on request.
  enum Mildness : uint8_t {
    Serious,
    MeetInSiblingArm,
    ExitedBeforeBarrier,
    AddressFromData,
    ParticularStride,
    WritesOneConstant,
    OnlyShuffleBetween,
    TwoWrites,
  };

  Rule Broken;
  ir::ValueId Site;
  Mildness Mild = Serious;
  /// Found on a path that was guessed. It counts only if nothing avoids it.
  bool Guessed = false;

  /// The branch at which the culprits left the others, if any.
  ir::ValueId Parting = ir::None;
  bool CulpritsTookIt = false;
  /// All that went the culprits' way there.
  LaneSet Parted;
  ir::ValueId Other = ir::None;

  /// The warp to draw.
  unsigned Warp = 0;
  uint32_t Mask = 0;
  unsigned Width = 0;
  LaneSet Callers, Culprits, Exited;
  /// For a shuffle: the lane that each lane reads, or -1.
  std::vector<int> Sources;

  unsigned Thread = 0, OtherThread = 0;
  Dim3 Block{}, OtherBlock{};
  /// The inputs that a race's address, or a mask, was computed from.
  InputSet Inputs = 0;
};

/// Why a site that was reached could not be judged.
enum class Obstacle : uint8_t { OpaqueOperand, OpaqueBranch };

/// What the blocks of one launch showed.
struct Observations {
  std::vector<Fault> Faults;
  llvm::DenseSet<ir::ValueId> Reached;
  llvm::DenseMap<ir::ValueId, Obstacle> Unjudged;
  /// A lane read one that took no part, whether or not the value was used.
  bool ReadUndefined = false;

  bool isNews(Fault::Rule Broken, ir::ValueId Site, Fault::Mildness Mild,
              bool Guessed) const {
    return !Seen.contains({Site, Broken << 16 | Mild << 8 | Guessed});
  }
  /// Keeps the first fault of each sort at a site.
  void add(const Fault &New) {
    if (Seen.insert({New.Site, New.Broken << 16 | New.Mild << 8 | New.Guessed})
            .second)
      Faults.push_back(New);
  }

private:
  llvm::DenseSet<std::pair<ir::ValueId, unsigned>> Seen;
};

} // namespace warplint

#endif
