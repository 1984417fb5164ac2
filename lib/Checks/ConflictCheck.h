// What the checks share that make faults of the shadow memory's conflicts:
// which are silent or mild, and the further runs that tell.

#ifndef WARPLINT_CHECKS_CONFLICTCHECK_H
#define WARPLINT_CHECKS_CONFLICTCHECK_H

#include "Checks/RaceCheck.h"
#include "Model/SiteNouns.h"
#include "Monitors/RacePair.h"
#include <set>

namespace warplint {

inline constexpr Mildness OneValue{
    Gravity::OftenHarmless,
    "the threads were not seen to write different values"};

class ConflictCheck : public RaceCheck, private ConflictObserver {
public:
  ConflictCheck(const CheckContext &Context, ir::Space Where);

  Subject subject() const override {
    return Where == ir::Space::Shared ? Subject::SharedMemory
                                      : Subject::GlobalMemory;
  }
  void beginSearch() override { Weighed.clear(); }
  bool weigh(Fault &Race, const Evidence &Given) override;

protected:
  /// Null if the conflict is another check's.
  virtual const Rule *ruleFor(const Conflict &Pair) const = 0;
  virtual bool judgesCopies() const { return false; }
  /// Whether a fault on a guessed path may stand.
  virtual bool admitsGuess(const Fault &Race) const;
  /// Whether the race rests on sizes that the kernel may never be given.
  virtual bool restsOnSizes(const Fault &Race, const Evidence &Given) const;

  /// Whether the loop goes round only if the grid is smaller than the data.
  bool stridesOverGrid(uint32_t Loop) const;

  /// A part of an array may be meant for a few elements only, and so run into
  /// the next.
  static bool needsManyElements(const Fault &Race, const Evidence &Given);

  /// Makes sites of the accesses, unless another check has.
  void suspectAccesses(SiteSurvey &Survey,
                       llvm::ArrayRef<ir::ValueId> Accesses) const;
  llvm::StringRef siteNoun() const {
    return Where == ir::Space::Shared ? SharedAccessNoun : GlobalAccessNoun;
  }
  /// Whether each thread reads a place and writes it back, as in `*p += x`.
  bool isUpdate(const RacePair &Pair) const;
  /// Whether one execution of one store has both sides.
  static bool isOneStore(const RacePair &Pair) {
    return Pair.Sides[0].Instr == Pair.Sides[1].Instr &&
           (Pair.spansBlocks() ||
            Pair.Sides[0].When.Time == Pair.Sides[1].When.Time);
  }

  // RaceAdvice.cpp
  /// Whether no barrier can be put between a read and the write after it.
  bool isInOneStatement(const RacePair &Pair) const;
  /// Whether warps with roles of their own make the two accesses, or one of
  /// them, where a block barrier would hang.
  bool isWithinRole(const RacePair &Pair) const;
  /// What the advice calls a barrier that the two threads can meet at.
  llvm::StringRef nameBarrierFor(const RacePair &Pair) const;
  /// Adds the advice for a block barrier, and the fix if it is certain. Faults
  /// on one array that one barrier cures get one cause.
  void adviseBarrier(Draft &Warning, const Witness &Run,
                     llvm::ArrayRef<Witness> All) const;
  /// Gives the advice for a race that no barrier cures. Returns false if it is
  /// not one.
  bool adviseAtomic(Draft &Warning, const Witness &Run,
                    llvm::ArrayRef<Witness> All) const;

  void onSynchronisation(const BlockState &,
                         const Synchronisation &Event) override;
  void onLaunchBegin() override { Recent = {}; }
  void onBlockBegin() override;
  void onAccess(const BlockState &State, const Access &Event) override;

  const SignalRoles &Roles;
  ShadowMemory &Shadow;
  Prober &Probes;

private:
  void onConflict(const BlockState &State, const Conflict &Pair) override;
  void onFollowedUse(const FollowedUse &Use) override {
    if (SawUse)
      SawUse = true;
    if (Executions)
      Executions->Used.insert(Use.Label);
  }

  void noteRacingRead(ir::ValueId Read, const Conflict &Pair);
  bool mayBeKeptApartByData(const RacePair &Pair) const;
  bool mayExcludeEachOther(const Fault &Race) const;
  bool isIndexFromSharedMemory(ir::ValueId Access);
  bool isSilent(const Conflict &Pair) const;
  bool writeOneConstant(const ir::Instr &First, const ir::Instr &Second) const;
  std::optional<bool> valuesDiffer(const Conflict &Pair) const;
  const Mildness *mildnessOf(const BlockState &State,
                             const Conflict &Pair) const;
  const Mildness *examine(Fault &Race, const Evidence &Given);
  bool writesBack(ir::ValueId Load, ir::ValueId Store) const;
  bool isPartOfUpdate(ir::ValueId Access) const;
  bool isContradictedByAtomic(ir::ValueId Update) const;
  /// Whether the threads store one value, each at places of its own.
  bool isFill(const AccessRecord &Side) const;
  bool isMeantToCollide(const Fault &Race) const;
  bool haveOffsetsOfTheirOwn(const Fault &Race) const;
  bool holdsForDistinctIndices(const Fault &Race, const Evidence &Given) const;
  bool needsLongRows(const Fault &Race, const Evidence &Given);
  bool findDifferentValues(Fault &Race, const Evidence &Given);
  bool isForWritersOnly(const Fault &Race) const;
  bool onlyFetchesAhead(const Fault &Race, const Evidence &Given);
  bool isReadUsed(const Fault &Race, const Evidence &Given);

  const ir::Space Where;
  /// What no barrier parts from the accesses to come.
  struct {
    llvm::SmallSetVector<ir::ValueId, 8> Reads;
    /// Where writes went unseen, before and after a loop was cut short.
    OriginSet UnknownWrites, WritesPastCut;
  } Recent;
  /// The loads with the places at which they have raced, in any run. Each has
  /// the one thread of the reader's block that wrote there, or None.
  llvm::DenseMap<std::pair<ir::ValueId, Key>, unsigned> RacingReads;
  /// A race in a loop asks for each element.
  llvm::DenseMap<ir::ValueId, bool> IndexIsFromShared;
  /// Set while a run follows a read for this check.
  std::optional<bool> SawUse;
  /// The same, if the run tells the read's executions apart, by their times.
  struct ExecutionsOfRead {
    llvm::DenseSet<Timestamp> Racing, Used;
  };
  std::optional<ExecutionsOfRead> Executions;
  /// The reads that only fetch ahead of a write in a launch, and those that
  /// have been seen to do more.
  std::set<std::tuple<ir::ValueId, ir::ValueId, HostProgram *, ir::ValueId>>
      FetchesAhead;
  llvm::DenseSet<ir::ValueId> UsedInLoop;
  /// The thread whose read is not followed, since it makes the write.
  std::optional<ThreadId> Writer;
  /// So many threads go with it: its warp, in a race between warps.
  unsigned WriterGroup = 1;

  struct Weighing {
    unsigned Tries = 0;
    /// Null once it is confirmed.
    const Mildness *Result = nullptr;
  };
  llvm::DenseMap<std::tuple<const Rule *, ir::ValueId, const Mildness *>,
                 Weighing>
      Weighed;
};

} // namespace warplint

#endif
