#include "Engine/GuessedTemplate.h"
#include "Engine/Blockers.h"
#include "Model/Merge.h"
#include "Model/SiteNouns.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {

static bool isSame(const Location &A, const Location &B) {
  return A.Offset == B.Offset && A.File == B.File;
}

static bool isWarning(const Finding &Found) {
  return Found.ShownFrom != Level::Strict;
}

static bool warnsOf(const UnitReport &Report, const SiteReport &Site) {
  return llvm::any_of(Report.Findings, [&](const Finding &Found) {
    return isWarning(Found) && Found.mentionsLineOf(Site.Where);
  });
}

void GuessedTemplate::addInstance(ir::GuessSet Guesses, UnitReport Report) {
  assert(Guesses && "the instantiation was not guessed");
  GuessesOf.push_back(Guesses);
  Instances.push_back(std::move(Report));
}

void GuessedTemplate::keepCommonFindings(UnitReport &Merged) const {
  for (Finding &Found : llvm::make_filter_range(Merged.Findings, isWarning)) {
    ir::GuessSet Tried = 0, Faulty = 0;
    for (auto [Guesses, Report] : llvm::zip(GuessesOf, Instances)) {
      Tried |= Guesses;
      if (llvm::any_of(Report.Findings, [&](const Finding &Own) {
            return isWarning(Own) && Own.Check == Found.Check &&
                   isSame(Own.Where, Found.Where);
          }))
        Faulty |= Guesses;
    }
    Found.Fix.clear();
    Found.Followers.clear();
    if (Faulty == Tried) {
      Found.Notes.push_back({Found.Where,
                             "nothing here instantiates the template, "
                             "so its arguments were guessed"});
    } else {
      Found.ShownFrom = Level::Strict;
      Found.Message = "for some template arguments, " + Found.Message;
    }
  }
  for (SiteReport &Site : Merged.Sites) {
    if (Site.Result == Verdict::Cleared) {
      Site.Result = Verdict::Exercised;
    } else if (Site.Result == Verdict::Witnessed && !warnsOf(Merged, Site)) {
      Site.Result = Verdict::Unconfirmed;
      Site.Why = {Doubt::OpaqueOperand};
    }
  }
}

/// Whether it is a race with no example, at a site that the guesses' runs have
/// judged from their launch.
static bool isRefutedBy(const UnitReport &Guessed, const Finding &Found) {
  return Found.Timeline && !Found.Proof &&
         llvm::any_of(Guessed.Sites, [&](const SiteReport &Site) {
           return Site.Result == Verdict::Exercised &&
                  isSame(Site.Where, Found.Where);
         });
}

/// The template's text also has the sites that every guess discards.
void GuessedTemplate::addPattern(UnitReport &Merged) const {
  UnitReport Standing;
  llvm::copy_if(Pattern.Findings, std::back_inserter(Standing.Findings),
                [&](const Finding &Found) {
                  return isWarning(Found) && !isRefutedBy(Merged, Found);
                });
  for (const SiteReport &Site : Pattern.Sites) {
    auto IsThere = [&](const auto &Each) {
      return isSame(Each.Where, Site.Where);
    };
    auto Listed = llvm::find_if(Merged.Sites, IsThere);
    if (Listed == Merged.Sites.end()) {
      // With its types known, it is no access that may race.
      if (Site.Result == Verdict::Unconfirmed &&
          (Site.What == SharedAccessNoun || Site.What == GlobalAccessNoun) &&
          (Typed.count({Site.Where.File, Site.Where.Line, Site.Where.Column}) ||
           Typed.count({Site.Where.File, Site.Where.Line, 0})))
        continue;
      Merged.Sites.push_back(Site);
      for (const Finding &Found : Pattern.Findings)
        if (!isWarning(Found) && IsThere(Found))
          Merged.Findings.push_back(Found);
    } else if ((Site.Result == Verdict::Witnessed &&
                (warnsOf(Standing, Site) || !warnsOf(Pattern, Site))) ||
               (Site.Result == Verdict::Cleared &&
                Listed->Result == Verdict::Exercised)) {
      *Listed = Site;
    }
  }
  llvm::append_range(Merged.Findings, Standing.Findings);
}

UnitReport GuessedTemplate::finish(const Location &Where,
                                   const CheckSelection &Selection) {
  UnitReport Merged = mergeUnits(Instances);
  keepCommonFindings(Merged);
  llvm::erase_if(Merged.Findings, [&](const Finding &Found) {
    return llvm::any_of(AllChecks, [&](const CheckInfo &Check) {
      return Check.Name == Found.Check &&
             !Selection.shows(Check.Id, Found.ShownFrom);
    });
  });
  addPattern(Merged);
  // A unit that does instantiate the template knows better.
  for (Finding &Found : llvm::make_filter_range(Merged.Findings, isWarning))
    Found.AssumedEntry = Where;
  for (SiteReport &Site : Merged.Sites)
    if (Site.Result == Verdict::Unconfirmed) {
      Site.AssumedEntry = Where;
      if (!Merged.Kernels.empty())
        Site.Cause = missingInstantiationOf(
            "'" + Merged.Kernels.front().Name + "'", Where);
    }
  Merged.GuessedEntries.push_back(Where);
  llvm::erase_if(Merged.KnownEntries,
                 [&](const Location &Entry) { return isSame(Entry, Where); });
  return Merged;
}

} // namespace warplint
