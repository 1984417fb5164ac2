// What the runs of one search have shown so far.

#ifndef WARPLINT_SEARCH_TALLY_H
#define WARPLINT_SEARCH_TALLY_H

#include "Search/RunHistory.h"
#include "Search/Search.h"

namespace warplint {

/// A run with faults on a guessed path, which variations may yet avoid.
struct Conjecture {
  Attempt From;
  std::vector<Fault> Faults;
};

class SearchTally {
public:
  SearchTally(const FunctionFacts &Facts, const SuspectSet &Suspects,
              Judge &Checks, const SearchPlan &Plan)
      : Facts(Facts), Suspects(Suspects), Checks(Checks), Plan(Plan) {}

  enum class Guesses { Keep, Ignore };
  void record(const Attempt &Tried, TrialRunner &Trials, Guesses Policy);

  bool anyValid() const { return Result.HasValidRun; }
  /// Whether a run had a new fault, or read a lane that took no part.
  bool sawTrouble() const {
    return SawNewFault || !Result.Sites.ReadUndefined.empty();
  }
  bool hasConjectures() const { return !Conjectures.empty(); }
  bool allWitnessed() const;
  /// Whether a loop that was cut short may have kept some site from being
  /// judged.
  bool anyLostToCuts() const;
  /// The sites that no run has come to: the collectives, then the others.
  std::vector<ir::ValueId> unreached() const;
  /// The open sites that a further run might be the first to judge.
  std::vector<ir::ValueId> unjudged() const;
  /// Whether nothing has yet confirmed or refuted a fault on a guessed path.
  bool isInDoubt(const Fault &Guessed) const;
  /// Those that have come since the last call.
  std::vector<Conjecture> takeConjectures() {
    return std::exchange(Conjectures, {});
  }

  /// Turns the guessed faults that no run avoided into witnesses, and gives
  /// those of them that would add a warning.
  std::vector<Witness> settleGuesses();
  void skipRoute() { Result.SkippedRoute = true; }
  SearchResult takeResult() { return std::move(Result); }

private:
  void recordLaunch(const LaunchOutcome &Launch, const Attempt &Tried,
                    TrialRunner &Trials, Guesses Policy,
                    std::vector<Fault> &Doubted);
  bool isNews(const Fault &Found) const {
    return !Plan.IsNews || Plan.IsNews(Found);
  }
  bool wasFoundMild(const Fault &Guessed) const;
  bool isRuledOut(const LaunchSource &Source);
  bool widensGuess(const Fault &Found) const;
  void keep(Witness Found);

  const FunctionFacts &Facts;
  const SuspectSet &Suspects;
  Judge &Checks;
  const SearchPlan &Plan;

  SearchResult Result;
  bool SawNewFault = false;
  /// Positions in Result.Witnesses.
  llvm::DenseMap<std::pair<RuleAtSite, const Mildness *>, size_t> Kept;
  /// The sites with a serious witness.
  llvm::DenseSet<ir::ValueId> Witnessed;
  RunHistory History;
  llvm::DenseMap<std::pair<HostProgram *, ir::ValueId>, bool> RuledOut;
  std::vector<Witness> GuessedFaults;
  llvm::DenseSet<RuleAtSite> GuessedAt;
  std::vector<Conjecture> Conjectures;
};

} // namespace warplint

#endif
