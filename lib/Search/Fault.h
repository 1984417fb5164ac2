// A rule seen to break in one execution. The rules, and the reasons why a fault
// may be mild, are constants of the checks. The search tells them apart by
// their addresses alone.

#ifndef WARPLINT_SEARCH_FAULT_H
#define WARPLINT_SEARCH_FAULT_H

#include "Exec/LaneSnapshot.h"
#include "Exec/Reach.h"
#include "Model/Checks.h"
#include "Model/Doubt.h"
#include "llvm/ADT/DenseSet.h"

namespace warplint {

struct Impasse;
struct RacePair;

struct Rule {
  enum Trait : unsigned {
    /// Two threads touch one place. Fault::Other is the write.
    Race = 1 << 0,
    /// A kernel that is launched with one thread may keep it. So where a launch
    /// could not be followed, that shape must be tried too.
    KeptByOneThread = 1 << 1,
    /// It breaks whatever a template's arguments are, so it is reported even in
    /// an arm that every instantiation discards.
    IndependentOfInstantiation = 1 << 2,
    /// A run in which one warp alone makes both accesses says nothing against
    /// it.
    SpansWarps = 1 << 3,
  };

  CheckId Check;
  /// For the trace.
  llvm::StringLiteral Name;
  unsigned Traits = 0;

  bool has(Trait Asked) const { return Traits & Asked; }
};

/// From the gravest down, so gravities compare.
enum class Gravity { Serious, RestsOnData, RestsOnSizes, OftenHarmless };

/// Why a fault is shown only on request.
struct Mildness {
  Gravity Level;
  llvm::StringLiteral Reason;
};

enum class PathKind : uint8_t {
  /// Every branch went as the inputs decide.
  Executed,
  /// Some branch or the launch is a guess. Such a fault counts only if no
  /// variation avoids it.
  Guessed,
};

struct ThreadId {
  Dim3 Block{};
  unsigned Thread = 0;

  bool operator==(const ThreadId &Other) const {
    return Block == Other.Block && Thread == Other.Thread;
  }
};

struct Fault {
  const Rule *Broken;
  ir::ValueId Site;
  /// Null if it is serious.
  const Mildness *Mild = nullptr;
  PathKind Path = PathKind::Executed;

  /// A second instruction, such as the other access or the use of a value.
  ir::ValueId Other = ir::None;
  /// The thread at Site, and the one that it clashes with.
  ThreadId First, Second;
  /// For a fault at a collective.
  LaneSnapshot Lanes;
  /// The operand's value or the offset, if that is what breaks the rule.
  uint64_t Operand = 0;
  /// The object that the offset is into.
  Key Object = 0;
  /// The inputs that an address or a mask was computed from.
  InputSet Inputs = 0;
  /// The loop in whose different rounds the two accesses are made. See Visit.
  uint8_t CarryingLoops = 0;
  /// For a copy that refills a pipeline's stage: the round in which it does.
  uint16_t RefillRound = 0;
  /// How many of the two addresses depend on loaded data.
  uint8_t LoadedIndices = 0;
  /// For a fault that the shadow memory has found.
  std::shared_ptr<const RacePair> Pair;
  /// For threads that cannot go on.
  std::shared_ptr<const Impasse> Stuck;

  static Fault at(const LaneSnapshot &Lanes, const Rule &Broken,
                  const Mildness *Mild = nullptr) {
    Fault Found{&Broken, Lanes.Site, Mild,
                Lanes.IsGuessed ? PathKind::Guessed : PathKind::Executed};
    Found.Lanes = Lanes;
    return Found;
  }

  bool isSerious() const { return !Mild; }
  bool isGuessed() const { return Path == PathKind::Guessed; }
  Gravity gravity() const { return Mild ? Mild->Level : Gravity::Serious; }
};

/// The first fault of each sort at each site, in the order of their finding.
class FaultList {
public:
  bool contains(const Rule &Broken, ir::ValueId Site, const Mildness *Mild,
                PathKind Path = PathKind::Executed) const {
    return Sorts.contains({&Broken, Site, Mild, Path});
  }
  bool containsLike(const Fault &Other) const {
    return contains(*Other.Broken, Other.Site, Other.Mild, Other.Path);
  }
  void add(Fault New) {
    if (Sorts.insert({New.Broken, New.Site, New.Mild, New.Path}).second)
      Faults.push_back(std::move(New));
  }
  llvm::ArrayRef<Fault> all() const { return Faults; }

  /// A check cannot tell whether there is a fault at the site.
  void addDoubt(const BlockState &State, ir::ValueId Site, Doubt Cause) {
    addDoubt(State.IsPastCut, Site, Cause);
  }
  void addDoubt(bool IsPastCut, ir::ValueId Site, Doubt Cause) {
    Unjudged.IsPastCut = IsPastCut;
    Unjudged.addObstacle(Site, Cause);
  }
  Reach Unjudged;

private:
  std::vector<Fault> Faults;
  llvm::DenseSet<
      std::tuple<const Rule *, ir::ValueId, const Mildness *, PathKind>>
      Sorts;
};

} // namespace warplint

#endif
