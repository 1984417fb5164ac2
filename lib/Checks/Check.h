// What a check is. One object serves one entry, and goes through these steps:
//
//   inspect   reports what needs no execution
//   suspect   clears what the dataflow can, and asks for the rest to be run
//   on...     hears the events of each run for its subject, and reports faults
//   weigh     decides how grave a fault is, with further runs if need be
//   deduce    adds faults that hold wherever no run came
//   explain   words a witness
//
// A check that is switched off suspects nothing, but it still observes: the
// runs that a search makes then do not depend on which findings are shown.

#ifndef WARPLINT_CHECKS_CHECK_H
#define WARPLINT_CHECKS_CHECK_H

#include "Analysis/Moves.h"
#include "Checks/Explainer.h"
#include "Monitors/ShadowMemory.h"
#include "Search/Search.h"
#include <functional>

namespace warplint {

/// Each has a search of its own, so that what one must run costs the others
/// none of their work.
enum class Subject : uint8_t { Collectives, SharedMemory, GlobalMemory };
constexpr Subject AllSubjects[] = {Subject::Collectives, Subject::SharedMemory,
                                   Subject::GlobalMemory};

/// An instruction that gets a verdict.
struct CheckedSite {
  ir::ValueId Id;
  /// The check that warns, in strict mode, if it stays unconfirmed.
  std::optional<CheckId> Owner;
  /// What reports call it, unless it is a collective.
  llvm::StringRef Noun;
};

/// What the checks make of an entry before it is run.
struct SiteSurvey {
  std::vector<CheckedSite> Cleared, Suspected;
  /// The sites of Suspected are added to it afterwards.
  SuspectSet Request;
};

/// The entry, as every check is given it.
struct CheckedEntry {
  const FunctionFacts &Facts;
  const FindingExplainer &Explainer;
  const CheckSelection &Selection;
  /// Whether the unit launches or calls it.
  bool IsLaunched;
  /// Whether every launch is made of whole warps. Finding out costs time.
  std::function<bool()> HasWholeWarps;
  /// The same for grids and blocks of one dimension.
  std::function<bool()> HasOneDimension;
  /// Whether the host code may give some launch fewer threads than this.
  std::function<bool(unsigned)> MayHaveFewerThreads;
  /// Whether every launch is known to have at most so many threads.
  std::function<bool(unsigned)> HasAtMostThreads;
  /// Whether every launch is known to have one block.
  std::function<bool()> HasOneBlock;
};

/// What to add to the request for one more run. See SuspectSet.
struct Probe {
  /// Stores whose values are to be compared.
  std::vector<ir::ValueId> Compared;
  ir::ValueId Followed = ir::None, BarrierBefore = ir::None;
  bool ReportsTests = false, MayBeNaN = false;
  /// If set, the read is followed through these alone.
  const Moves *Through = nullptr;
};

class Prober {
public:
  virtual ~Prober() = default;
  virtual Outcome probe(Subject Of, const LaunchSource &Source,
                        const Scenario &Choices, const Probe &Asked) = 0;
  /// The read whose use the current run is to show, or None.
  virtual ir::ValueId followedRead() const = 0;
};

struct CheckContext {
  CheckId Id;
  const CheckedEntry &Entry;
  const SignalRoles &Roles;
  const HappensBefore &Order;
  ShadowMemory &Shadow;
  Prober &Probes;
  /// Those of the current launch.
  FaultList &Faults;
};

class Check : public Observer {
public:
  explicit Check(const CheckContext &Context)
      : Id(Context.Id), Entry(Context.Entry), Facts(Entry.Facts), F(Facts.F),
        Explainer(Entry.Explainer), Order(Context.Order),
        Faults(Context.Faults) {}

  virtual Subject subject() const { return Subject::Collectives; }
  virtual void inspect(std::vector<Draft> &) const {}
  virtual void suspect(SiteSurvey &) {}

  /// Forgets what an earlier search of this entry has taught it.
  virtual void beginSearch() {}
  /// May make a fault of its own mild, or its path a guess. Returns whether the
  /// fault counts.
  virtual bool weigh(Fault &, const Evidence &) { return true; }
  /// The faults that hold whenever their site is reached, and that the search
  /// had no chance to show.
  virtual std::vector<Fault> deduce(const SuspectSet &,
                                    const SearchResult &) const {
    return {};
  }
  /// Whether a warning of its own fault makes one of another check's needless.
  virtual bool supersedes(const Fault & /*Own*/,
                          const Fault & /*Other*/) const {
    return false;
  }
  /// Nothing if the witness is not to be reported.
  virtual std::optional<Draft> explain(const Witness &) const {
    return std::nullopt;
  }
  /// The same, for a check whose wording depends on the entry's other faults.
  virtual std::optional<Draft>
  explainAmong(const Witness &Run, llvm::ArrayRef<Witness> /*All*/) const {
    return explain(Run);
  }

protected:
  bool isPedantic() const { return Entry.Selection.shows(Id, Level::Pedantic); }

  /// Calls Visit(ValueId, SiteKind) in program order.
  template <class Visitor> void forEachCollective(Visitor Visit) const {
    F.forEachInstr([&](ir::ValueId Each, const ir::Instr &I, ir::BlockId) {
      if (I.Code == ir::Op::Collective)
        Visit(Each, Facts.siteOf(Each).Kind);
    });
  }
  /// Clears a collective if the dataflow proves that all its threads come to
  /// it, and suspects it otherwise.
  void surveyCollective(SiteSurvey &Survey,
                        const CheckedSite &Collective) const;

  /// The suspected collectives that no run has judged, or found at fault.
  std::vector<ir::ValueId> unjudgedCalls(const SuspectSet &Suspects,
                                         const SearchResult &Searched) const;

  /// Whether the fault goes away for sizes that are round and large. A pipeline
  /// is seldom meant for fewer tiles than it has stages, or for part of one.
  static bool needsOddSizes(const Fault &Found, const Evidence &Given);

  const CheckId Id;
  const CheckedEntry &Entry;
  const FunctionFacts &Facts;
  const ir::Function &F;
  const FindingExplainer &Explainer;
  const HappensBefore &Order;
  FaultList &Faults;
};

// Each check's file defines its function.
#define CHECK(Id, Name, Summary)                                               \
  std::unique_ptr<Check> create##Id(const CheckContext &Context);
#include "Model/Checks.def"

} // namespace warplint

#endif
