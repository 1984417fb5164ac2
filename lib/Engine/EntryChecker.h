// Takes one entry from its flattened IR to findings and verdicts.

#ifndef WARPLINT_ENGINE_ENTRYCHECKER_H
#define WARPLINT_ENGINE_ENTRYCHECKER_H

#include "Checks/CheckSet.h"
#include "Engine/Launchers.h"
#include "Engine/Ledger.h"
#include "Search/Search.h"

namespace warplint {

/// By subject: the work that the instantiations of one template have had.
using WorkSpent = std::array<uint64_t, std::size(AllSubjects)>;

class EntryChecker {
public:
  EntryChecker(Program &Source, const CheckSelection &Selection,
               Launchers &Hosts, Ledger &Results, const Entry &Start,
               ir::Function Flat);

  /// Budget is the work to spend on varying the inputs.
  void run(uint64_t Budget, WorkSpent &Spent);

  /// For the text of a template whose instantiations have been run: checks the
  /// calls that all of them discard.
  void runOnDiscardedSites(uint64_t Budget);
  /// Whether the instruction would be worth checking there.
  static bool isWorthCheckingIfDiscarded(const ir::Module &M,
                                         const ir::Function &F,
                                         const ir::Instr &I);

private:
  /// The sites of one subject, and what their search has shown.
  struct Inquiry {
    Subject About;
    SiteSurvey Survey;
    SearchPlan Plan;
    SearchResult Searched;
  };

  Inquiry inquire(Subject About, uint64_t Budget, uint64_t &Spent);
  bool repeatsOthers(const Inquiry &Asked, uint64_t Spent) const;
  void recordVerdicts(const Inquiry &Done, llvm::ArrayRef<Witness> All,
                      uint64_t &Spent);
  unsigned lineOf(ir::SourceRef Where) const {
    return Explainer.Source.locate(Where).Line;
  }
  bool isEntryAssumed() const;
  const RouteList &routes();
  bool hasUnfollowedLaunch();
  bool hasUnfollowedCall() const;
  bool hasWholeWarps();
  bool hasAtMostThreads(unsigned Threads);
  bool hasOneDimension();
  void explain(const Witness &Explained, llvm::ArrayRef<Witness> All,
               std::vector<Draft> &Drafts) const;
  void report(llvm::ArrayRef<Witness> All, std::vector<Draft> Drafts);
  void recordFindings(std::vector<Draft> Drafts);
  bool isJudgedByShape(ir::ValueId Site, const SearchResult &Searched) const;
  SiteDoubt doubtAbout(ir::ValueId Site, const SearchResult &Searched);
  using DoubtMap = llvm::MapVector<ir::ValueId, SiteDoubt>;
  bool isWorthSettling(ir::ValueId Site, SiteDoubt Why,
                       unsigned Failures) const;
  bool isAnyWorthSettling(const DoubtMap &Doubts,
                          unsigned Failures = UINT_MAX) const;
  bool settleDoubts(const SearchResult &Wider, DoubtMap &Doubts);
  void tryUnknownNumbers(const SuspectSet &Suspects, const SearchResult &First,
                         SearchPlan Plan, DoubtMap &Doubts, uint64_t &Spent);

  const CheckSelection &Selection;
  Launchers &Hosts;
  Ledger &Results;
  const Entry &Start;
  const FunctionFacts Facts;
  const FindingExplainer Explainer;
  const CheckedEntry Checked;
  CheckSet Checks;
  /// Found when first asked for, since that lowers the host code.
  std::optional<RouteList> Routes;
  std::optional<bool> WholeWarps;
  std::vector<BlockedRoute> Blocked;
};

} // namespace warplint

#endif
