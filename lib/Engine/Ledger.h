// Collects findings and verdicts over all entries and instantiations of a unit.

#ifndef WARPLINT_ENGINE_LEDGER_H
#define WARPLINT_ENGINE_LEDGER_H

#include "Checks/Check.h"
#include "Engine/Program.h"
#include "llvm/ADT/MapVector.h"
#include <map>
#include <set>

namespace warplint {

struct SiteDoubt {
  Doubt Kind = Doubt::None;
  /// No real run came there. As with two launches of one kernel, it is enough
  /// that one does in another instantiation.
  bool IsLackOfRuns = false;
  /// It comes from an entry that another unit may know better.
  bool IsAssumed = false;
  /// See SiteReport.
  bool IsSuspect = false;
  bool HasLostLaunch = false;
};

class Ledger {
public:
  Ledger(const Program &Source, const CheckSelection &Selection)
      : Source(Source), M(Source.module()), Selection(Selection) {}

  /// Keeps the draft unless it is not asked for, or its cause is known already.
  void addFinding(const FindingExplainer &Explainer, const Draft &New);
  void addVerdict(const FindingExplainer &Explainer, const CheckedSite &Judged,
                  Verdict Result, SiteDoubt Why = {},
                  std::optional<Blocker> Cause = std::nullopt);
  bool hasSite(const FindingExplainer &Explainer, ir::ValueId Site) const;
  /// In how many instantiations of this entry it has been left unconfirmed.
  unsigned timesInDoubt(const FindingExplainer &Explainer,
                        ir::ValueId Site) const;
  bool isWitnessed(const FindingExplainer &Explainer, ir::ValueId Site) const;
  /// Whether the doubt would change what other instantiations have settled.
  bool wouldCount(const FindingExplainer &Explainer, ir::ValueId Site,
                  SiteDoubt Why) const;
  /// Whether it has a warning that no other launch or caller can change.
  bool isSettled(const FindingExplainer &Explainer, const Fault &Found) const;
  /// Flat is null if the kernel has no body.
  void addKernel(ir::FunctionId Id, llvm::StringRef Problem,
                 const ir::Function *Flat);
  void addKnownEntry(ir::SourceRef Function);

  UnitReport finish();

private:
  using Position = std::pair<std::string, unsigned>;
  static Position positionOf(const Location &Where) {
    return {Where.File, Where.Offset};
  }
  Position positionOf(const FindingExplainer &Explainer,
                      ir::ValueId Site) const {
    return positionOf(Source.locate(Explainer.userLoc(Site)));
  }
  struct SiteEntry {
    SiteReport Report;
    std::optional<CheckId> Owner;
    ir::FunctionId Entry;
    bool IsLackOfRuns;
  };
  /// One site: by the entry's template and the calls that lead to it.
  using SiteUses = llvm::MapVector<uint64_t, SiteEntry>;

  /// All that decides which warning a fault belongs to.
  using FaultKey = std::tuple<const Rule *, ir::SourceRef, ir::SourceRef,
                              ir::SourceRef, ir::SourceRef>;
  static FaultKey keyOf(const FindingExplainer &Explainer, const Fault &Found);

  void mergeInto(Finding &Kept, const Draft &New,
                 const FindingExplainer &Explainer);

  const SourceView &Source;
  const ir::Module &M;
  const CheckSelection &Selection;
  std::vector<Finding> Findings;
  /// Positions in Findings. Mild findings never hide the others.
  std::map<std::tuple<CheckId, bool, ir::SourceRef, uint64_t>, size_t> ByCause;
  std::map<std::tuple<CheckId, bool, Position>, size_t> ByPosition;
  std::map<Position, SiteUses> Sites;
  /// The sites that only a pedantic warning has witnessed. They are searched as
  /// far as without it, or asking for such warnings would lose others.
  std::set<Position> OnlyMild;
  llvm::DenseSet<FaultKey> Settled;
  /// By use of a site.
  llvm::DenseMap<uint64_t, unsigned> TimesInDoubt;
  std::map<std::pair<Position, std::string>, KernelReport> Kernels;
  std::map<ir::SourceRef, Location> KnownEntries;
};

} // namespace warplint

#endif
