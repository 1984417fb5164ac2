// Collects findings and verdicts over all entries and instantiations of a unit.

#ifndef WARPLINT_CHECKS_LEDGER_H
#define WARPLINT_CHECKS_LEDGER_H

#include "Checks/Explainer.h"
#include <map>
#include <set>

namespace warplint {

class Ledger {
public:
  Ledger(const Program &Source, const CheckSelection &Selection)
      : Source(Source), Selection(Selection) {}

  /// Keeps the draft unless it is not asked for, or its cause is known already.
  void addFinding(const Explainer &Say, Draft New);
  void addVerdict(const Explainer &Say, ir::ValueId Site, CheckId Judge,
                  Verdict Result, llvm::StringRef Why = "");
  bool hasSite(const Explainer &Say, ir::ValueId Site) const;
  /// Whether it has a warning that no other launch or caller can change.
  bool isSettled(const Explainer &Say, const Fault &Found) const;
  void addKernel(const ir::Signature &Kernel, llvm::StringRef Problem);
  void addKnownEntry(ir::SourceRef Function);

  UnitReport finish();

private:
  using Position = std::pair<std::string, unsigned>;
  static Position positionOf(const Location &Where) {
    return {Where.File, Where.Offset};
  }
  Position positionOf(const Explainer &Say, ir::ValueId Site) const {
    return positionOf(Source.locate(Say.userLoc(Site)));
  }
  struct SiteEntry {
    SiteReport Report;
    CheckId Judge;
    std::string Function;
  };

  /// All that decides which warning a fault belongs to.
  using FaultKey = std::pair<Fault::Rule, std::array<ir::SourceRef, 4>>;
  static FaultKey keyOf(const Explainer &Say, const Fault &Found);

  void mergeInto(Finding &Kept, const Draft &New, const Explainer &Say);

  const Program &Source;
  const CheckSelection &Selection;
  std::vector<Finding> Findings;
  /// Positions in Findings. Strict findings never hide the others.
  std::map<std::tuple<CheckId, bool, ir::SourceRef, uint64_t>, size_t> ByCause;
  std::map<std::tuple<CheckId, bool, Position>, size_t> ByPosition;
  std::map<Position, SiteEntry> Sites;
  std::set<FaultKey> Settled;
  std::map<std::pair<Position, std::string>, KernelReport> Kernels;
  std::map<ir::SourceRef, Location> KnownEntries;
};

} // namespace warplint

#endif
