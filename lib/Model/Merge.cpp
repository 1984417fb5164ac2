#include "Model/Merge.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringRef.h"
#include <set>
#include <tuple>

using namespace llvm;

namespace warplint {
namespace {

/// A location, and a name that tells apart what stands there.
using Key = std::tuple<StringRef, unsigned, unsigned, StringRef>;

Key keyOf(const Location &Where, StringRef Name = "") {
  return {Where.File, Where.Line, Where.Column, Name};
}

using Line = std::pair<StringRef, unsigned>;

Line lineOf(const Location &Where) { return {Where.File, Where.Line}; }

bool wasNeverReached(const SiteReport &Site) {
  return Site.Result == Verdict::Unconfirmed && Site.Why.isUnreached();
}

int precedence(const SiteReport &Site) {
  return wasNeverReached(Site)
             ? -1
             : 2 * precedence(Site.Result) - Site.AssumedEntry.has_value();
}

int precedence(const Finding &Found) {
  return -2 * int(Found.ShownFrom) + !Found.AssumedEntry;
}

int precedence(const KernelReport &Kernel) { return !Kernel.Problem.empty(); }

/// What the lesser of two reports of one place still has to say.
void absorb(KernelReport &Kept, const KernelReport &Lesser) {
  Kept.LastLine = std::max(Kept.LastLine, Lesser.LastLine);
  Kept.CallsUnknown |= Lesser.CallsUnknown;
  for (const std::string &Name : Lesser.Callees)
    if (!is_contained(Kept.Callees, Name))
      Kept.Callees.push_back(Name);
}

void absorb(SiteReport &Kept, const SiteReport &Lesser) {
  Kept.HasLostLaunch |= Lesser.HasLostLaunch;
  if (Lesser.Result == Verdict::Unconfirmed && !wasNeverReached(Lesser))
    Kept.LacksRuns &= Lesser.LacksRuns;
  for (const KernelUse &Use : Lesser.Uses)
    if (!wasNeverReached(Lesser) || none_of(Kept.Uses, [&](const auto &Own) {
          return keyOf(Own.Kernel) == keyOf(Use.Kernel);
        }))
      addUse(Kept, Use);
}

void absorb(Finding &Kept, const Finding &Lesser) {
  if (Lesser.ShownFrom != Kept.ShownFrom)
    return;
  for (const Finding &Follower : Lesser.Followers)
    if (none_of(Kept.Followers, [&](const Finding &Own) {
          return keyOf(Own.Where) == keyOf(Follower.Where);
        }))
      Kept.Followers.push_back(Follower);
}

template <typename T>
void keepBest(std::map<Key, T> &Best, const Key &At, const T &Candidate) {
  auto [It, IsNew] = Best.try_emplace(At, Candidate);
  if (IsNew)
    return;
  if (precedence(Candidate) > precedence(It->second))
    absorb(It->second, std::exchange(It->second, Candidate));
  else
    absorb(It->second, Candidate);
}

template <typename T> std::vector<T> valuesOf(std::map<Key, T> &Map) {
  std::vector<T> Values;
  Values.reserve(Map.size());
  for (auto &Entry : Map)
    Values.push_back(std::move(Entry.second));
  return Values;
}

bool isSameEdit(const Replacement &A, const Replacement &B) {
  return std::tie(A.Where.File, A.Where.Offset, A.Length, A.Text) ==
         std::tie(B.Where.File, B.Where.Offset, B.Length, B.Text);
}

class Merger {
public:
  explicit Merger(ArrayRef<const UnitReport *> Units) {
    for (const UnitReport *Unit : Units) {
      for (const Location &Entry : Unit->KnownEntries) {
        Entries.try_emplace(keyOf(Entry), Entry);
        KnownTo[keyOf(Entry)].insert(Unit);
      }
      for (const Location &Entry : Unit->GuessedEntries) {
        Guesses.try_emplace(keyOf(Entry), Entry);
        GuessedBy.emplace(keyOf(Entry), Unit);
      }
      for (const SiteReport &Site : Unit->Sites)
        for (const KernelUse &Use : Site.Uses)
          if (Use.Result == Verdict::Exercised)
            Exercised.emplace(keyOf(Site.Where, Site.What), keyOf(Use.Kernel));
    }
    for (const UnitReport *Unit : Units) {
      for (const KernelReport &Kernel : Unit->Kernels)
        keepBest(Kernels, keyOf(Kernel.Where, Kernel.Name), Kernel);
      addSites(*Unit);
      PassedOver += Unit->PassedOver;
      for (const Alias &Place : Unit->Silenced)
        Silenced.try_emplace(keyOf(Place.Where, Place.Check), Place);
      DisabledChecks.insert(Unit->DisabledChecks.begin(),
                            Unit->DisabledChecks.end());
    }
    // What one use of a site leaves open, another cannot prove.
    for (const Key &At : Unproved)
      if (Sites[At].Result == Verdict::Cleared)
        Sites[At].Result = Verdict::Exercised;
    for (const UnitReport *Unit : Units)
      addFindings(*Unit);
    for (const UnitReport *Unit : Units)
      dropDisputedFixes(*Unit);
  }

  UnitReport take() {
    UnitReport Merged;
    Merged.Findings = valuesOf(Findings);
    dropReplaced(Merged.Findings);
    Merged.Kernels = valuesOf(Kernels);
    Merged.Sites = valuesOf(Sites);
    Merged.KnownEntries = valuesOf(Entries);
    Merged.GuessedEntries = valuesOf(Guesses);
    Merged.Suppressed = valuesOf(Suppressed);
    Merged.Silenced = valuesOf(Silenced);
    Merged.DisabledChecks.assign(DisabledChecks.begin(), DisabledChecks.end());
    Merged.PassedOver = PassedOver;
    return Merged;
  }

private:
  bool isKnownElsewhere(const Key &Entry, const UnitReport &Unit) const {
    auto It = KnownTo.find(Entry);
    return It != KnownTo.end() && It->second.size() > It->second.count(&Unit);
  }

  bool isOverruled(const Finding &Found, const UnitReport &Unit) const {
    return Found.AssumedEntry &&
           isKnownElsewhere(keyOf(*Found.AssumedEntry), Unit);
  }

  /// Even guessed arguments tell more than a template's text.
  bool isOverruled(const SiteReport &Site, const UnitReport &Unit) const {
    if (!Site.AssumedEntry)
      return false;
    Key Entry = keyOf(*Site.AssumedEntry);
    return isKnownElsewhere(Entry, Unit) ||
           (Guesses.count(Entry) && !GuessedBy.count({Entry, &Unit}));
  }

  /// A unit that knows the entry lists it too, unless all its instantiations or
  /// calls discard it.
  bool isLeftToOthers(const SiteReport &Site, const UnitReport &Unit) const {
    return Site.Result == Verdict::Unconfirmed && !Site.HasLostLaunch &&
           isOverruled(Site, Unit);
  }

  /// Whether other units have judged it in each kernel where this one could
  /// not, as another instantiation within a unit may.
  bool isMadeUpFor(const SiteReport &Site) const {
    return Site.Result == Verdict::Unconfirmed && Site.LacksRuns &&
           !Site.Uses.empty() && all_of(Site.Uses, [&](const KernelUse &Use) {
             return Use.Result != Verdict::Unconfirmed ||
                    Exercised.count(
                        {keyOf(Site.Where, Site.What), keyOf(Use.Kernel)});
           });
  }

  /// The lines that the unit's findings mention, if all of those are overruled.
  std::set<Line> linesWithoutWitness(const UnitReport &Unit) const {
    std::set<Line> Lost, Kept;
    for (const Finding &Found : Unit.Findings) {
      std::set<Line> &Lines = isOverruled(Found, Unit) ? Lost : Kept;
      Lines.insert(lineOf(Found.Where));
      for (const Note &Step : Found.Notes)
        Lines.insert(lineOf(Step.Where));
    }
    set_subtract(Lost, Kept);
    return Lost;
  }

  /// A unit disputes a fix if it saw the place, and has another fix or none.
  void dropDisputedFixes(const UnitReport &Unit) {
    std::set<Key> Answered;
    for (const Finding &Own : Unit.Findings) {
      auto Merged = Findings.find(keyOf(Own.Where, Own.Check));
      if (Merged != Findings.end() && Answered.insert(Merged->first).second &&
          !std::equal(Own.Fix.begin(), Own.Fix.end(),
                      Merged->second.Fix.begin(), Merged->second.Fix.end(),
                      isSameEdit))
        Merged->second.Fix.clear();
    }
    for (const SiteReport &Site : Unit.Sites)
      for (auto It = Findings.lower_bound(keyOf(Site.Where));
           It != Findings.end() && keyOf(It->second.Where) == keyOf(Site.Where);
           ++It)
        if (!Answered.count(It->first))
          It->second.Fix.clear();
  }

  void addSites(const UnitReport &Unit) {
    std::set<Line> Unwitnessed = linesWithoutWitness(Unit);
    for (const SiteReport &Original : Unit.Sites) {
      if (isLeftToOthers(Original, Unit))
        continue;
      SiteReport Site = Original;
      Key At = keyOf(Original.Where, Original.What);
      if (isOverruled(Site, Unit) || (Site.Result == Verdict::Witnessed &&
                                      Unwitnessed.count(lineOf(Site.Where)))) {
        Site.Result = Verdict::Unconfirmed;
        Site.Why = {Doubt::NotReachedFromCaller};
      } else if (isMadeUpFor(Site)) {
        Site.Why = {Doubt::NotReached};
        Unproved.insert(At);
      } else if (Site.Why.Kind == Doubt::NotReached && !Site.AssumedEntry) {
        Unproved.insert(At);
      }
      keepBest(Sites, At, Site);
    }
  }

  void addFindings(const UnitReport &Unit) {
    // A strict warning that a site was never reached is moot once it has been.
    std::set<Key> ReachedElsewhere;
    for (const SiteReport &Site : Unit.Sites)
      if (isLeftToOthers(Site, Unit) ||
          ((wasNeverReached(Site) || isOverruled(Site, Unit) ||
            isMadeUpFor(Site)) &&
           Sites[keyOf(Site.Where, Site.What)].Result != Verdict::Unconfirmed))
        ReachedElsewhere.insert(keyOf(Site.Where));

    auto Add = [&](ArrayRef<Finding> Own, std::map<Key, Finding> &To) {
      for (const Finding &Found : Own) {
        bool Moot = Found.ShownFrom == Level::Strict &&
                    ReachedElsewhere.count(keyOf(Found.Where));
        if (!Moot && !isOverruled(Found, Unit))
          keepBest(To, keyOf(Found.Where, Found.Check), Found);
      }
    };
    Add(Unit.Findings, Findings);
    Add(Unit.Suppressed, Suppressed);
  }

  std::map<Key, std::set<const UnitReport *>> KnownTo;
  std::set<std::pair<Key, const UnitReport *>> GuessedBy;
  std::set<Key> Unproved;
  /// Each site with the kernels in which some unit has exercised it.
  std::set<std::pair<Key, Key>> Exercised;
  unsigned PassedOver = 0;
  std::map<Key, Location> Entries, Guesses;
  std::map<Key, Finding> Findings, Suppressed;
  std::map<Key, Alias> Silenced;
  std::set<std::string> DisabledChecks;
  std::map<Key, KernelReport> Kernels;
  std::map<Key, SiteReport> Sites;
};

} // namespace

void dropReplaced(std::vector<Finding> &Findings) {
  using Place = std::tuple<std::string, unsigned, unsigned, std::string>;
  std::set<std::pair<Place, Level>> Replaced;
  for (const Finding &Found : Findings)
    for (const Alias &Former : Found.Aliases)
      if (Former.Check != Found.Check &&
          keyOf(Former.Where) == keyOf(Found.Where))
        Replaced.emplace(keyOf(Former.Where, Former.Check), Found.ShownFrom);
  erase_if(Findings, [&](const Finding &Found) {
    return Replaced.count(
        {Place(keyOf(Found.Where, Found.Check)), Found.ShownFrom});
  });
}

UnitReport mergeUnits(ArrayRef<UnitReport> Units) {
  return Merger(to_vector(make_pointer_range(Units))).take();
}

UnitReport mergeFiles(ArrayRef<FileReport> Files) {
  SmallVector<const UnitReport *> Units;
  for (const FileReport &File : Files)
    Units.push_back(&File.Unit);
  return Merger(Units).take();
}

UnitReport mergeRun(const RunReport &Run) {
  UnitReport Merged = mergeFiles(Run.Files);
  if (!Run.PassedOver && !Merged.PassedOver)
    return Merged;
  auto Retract = [](Verdict &Result) {
    if (Result == Verdict::Cleared)
      Result = Verdict::Exercised;
  };
  for (SiteReport &Site : Merged.Sites) {
    Retract(Site.Result);
    for (KernelUse &Use : Site.Uses)
      Retract(Use.Result);
  }
  return Merged;
}

} // namespace warplint
