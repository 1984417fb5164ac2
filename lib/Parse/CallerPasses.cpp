#include "Parse/CallerPasses.h"
#include "Parse/Losses.h"
#include "Project/Callers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr size_t MaxCallers = 6;
constexpr size_t MaxTests = 2;

/// The callers are checked in their own turn.
void keepFilesOf(const Visibility &Own, UnitReport &Report) {
  auto IsOthers = [&](const auto &Item) {
    return !Own.shows(Item.Where.File, Item.Where.Line);
  };
  erase_if(Report.Findings, IsOthers);
  erase_if(Report.Suppressed, IsOthers);
  erase_if(Report.Kernels, IsOthers);
  erase_if(Report.Sites, IsOthers);
  erase_if(Report.KnownEntries, [&](const Location &Entry) {
    return !Own.shows(Entry.File, Entry.Line);
  });
}

/// Callers that no run got through have ruled nothing out, nor have those whose
/// call was not followed. What they might rule out is an odd size,
/// so only the other faults of the file alone are kept.
void keepUnrefuted(const UnitReport &Alone, UnitReport &Joined) {
  for (SiteReport &Site : Joined.Sites) {
    if (Site.Why.Kind != Doubt::LaunchNotFollowed &&
        !(Site.Result == Verdict::Unconfirmed && Site.IsSuspect))
      continue;
    for (const Finding &Found : Alone.Findings)
      if (Found.Sizes == Finding::Round && Found.ShownFrom == Level::Default &&
          Found.Where.Offset == Site.Where.Offset &&
          Found.Where.File == Site.Where.File) {
        Joined.Findings.push_back(Found);
        Site = {Site.Where, Site.What, Verdict::Witnessed};
      }
  }
}

/// Makes a doubt of each fault that needs such sizes, which a caller with
/// errors may well rule out.
void withdraw(decltype(Finding::Sizes) Needed, UnitReport &Alone) {
  erase_if(Alone.Findings, [&](const Finding &Found) {
    if (Found.Sizes != Needed || Found.ShownFrom != Level::Default)
      return false;
    for (SiteReport &Site : Alone.Sites)
      if (Site.Result == Verdict::Witnessed &&
          Found.mentionsLineOf(Site.Where)) {
        Site.Result = Verdict::Unconfirmed;
        Site.Why = {Doubt::LaunchNotFollowed};
      }
    return true;
  });
}

std::string listFiles(const std::set<std::string> &Paths) {
  return join(
      map_range(Paths,
                [](StringRef Path) { return sys::path::filename(Path); }),
      ", ");
}

} // namespace

/// An error may have cost a call, a test or an assignment. After a
/// redefinition, a name means what it does in another file.
CallerPasses::Reading CallerPasses::readingOf(const std::string &Caller,
                                              const ParseResult &Parsed) {
  auto HasError = [&](function_ref<bool(const ParseError &)> Counts) {
    return any_of(Parsed.Errors, [&](const ParseError &Error) {
      return Error.File == Caller && Counts(Error);
    });
  };
  if (!Parsed.Visible.Files.count(Caller) ||
      HasError([](const ParseError &Error) { return Error.IsRedefinition; }))
    return Reading::Failed;
  SourceStore &Store = Context.Space.store();
  Linkage Calling = linkageOf(Store.get(Caller).code());
  Linkage Called = linkageOf(Store.get(Context.Parsed.Path).code());
  Reading Result = Reading::Whole;
  for (StringRef Name : Called.Exported.keys())
    for (unsigned Line : Calling.Calls.lookup(Name)) {
      auto Holder = find_if(Parsed.Functions, [&](const FunctionSpan &Span) {
        return Span.holds(Caller, Line);
      });
      if (!Parsed.Visible.shows(Caller, Line))
        Result = Reading::PartlyHidden;
      else if (Holder == Parsed.Functions.end() || Holder->HasErrors ||
               HasError([&](const ParseError &Error) {
                 return Holder->holds(Caller, Error.Line);
               }))
        return Reading::Failed;
    }
  return Result;
}

/// Takes the callers that cannot be followed out of Config.
std::optional<UnitReport> CallerPasses::parseWith(Configuration &Config,
                                                  const ParseResult &Alone,
                                                  size_t Losses) {
  while (any_of(Config.Callers, [&](const std::string &Caller) {
    return !Dropped.count(Caller);
  })) {
    erase_if(Config.Callers,
             [&](const std::string &Caller) { return Dropped.count(Caller); });
    bool IsSound = false;
    ParseResult Parsed =
        parse(Context, Config, Options, [&](const ParseResult &Read) {
          size_t Before = Dropped.size();
          for (const std::string &Caller : Config.Callers) {
            Reading How = readingOf(Caller, Read);
            HasHiddenCall |= How == Reading::PartlyHidden;
            if (How == Reading::Failed)
              Dropped.insert(Caller);
          }
          auto IsOwn = [&](const Loss &Lost) {
            return Alone.Visible.Files.count(Lost.Span.File);
          };
          IsSound = Dropped.size() == Before &&
                    size_t(count_if(findLosses(Context, Config, Read),
                                    IsOwn)) <= Losses;
          return IsSound;
        });
    if (IsSound && Parsed.Report) {
      Followed.insert(Config.Callers.begin(), Config.Callers.end());
      keepFilesOf(Alone.Visible, *Parsed.Report);
      return std::move(Parsed.Report);
    }
    if (none_of(Config.Callers, [&](const std::string &Caller) {
          return Dropped.count(Caller);
        }))
      Dropped.insert(Config.Callers.back());
  }
  return std::nullopt;
}

std::vector<UnitReport> CallerPasses::reportsFor(const Configuration &Config,
                                                 const ParseResult &Alone,
                                                 size_t Losses) {
  UnitReport Own = Alone.Report.value_or(UnitReport());
  // A site that is cleared may be so only for the launches in this file.
  if (Context.Parsed.Callers.empty() || Own.Sites.empty() ||
      Own.Kernels.empty())
    return {std::move(Own)};
  // What callers add is much the same for every architecture, but what they
  // rule out has to be seen in each.
  bool IsFirst = !std::exchange(HasRead, true);
  if (!IsFirst && none_of(Own.Sites, [](const SiteReport &Site) {
        return Site.Result >= Verdict::Unconfirmed && !Site.AssumedEntry;
      }))
    return {std::move(Own)};
  std::vector<std::string> Users, Tests;
  for (const std::string &Caller : Context.Parsed.Callers)
    (isTestOf(Caller, Context.Parsed.Path) ? Tests : Users).push_back(Caller);

  std::vector<UnitReport> Reports;
  Configuration Joined = Config;
  Joined.Callers = ArrayRef(Users).take_front(MaxCallers);
  HasHiddenCall = false;
  if (std::optional<UnitReport> Report = parseWith(Joined, Alone, Losses))
    Reports.push_back(std::move(*Report));
  if (any_of(Users,
             [&](const std::string &User) { return Dropped.count(User); }))
    withdraw(Finding::CallersGrid, Own);
  if (Reports.empty() || Users.size() > MaxCallers || HasHiddenCall) {
    Reports.push_back(std::move(Own));
  } else if (Joined.Callers.size() < Users.size()) {
    // It is likely to check sizes as those do that were followed.
    withdraw(Finding::Odd, Own);
    Reports.push_back(std::move(Own));
  } else {
    keepUnrefuted(Own, Reports.front());
  }

  // A parse of their own lets tests add launches, but rule none out.
  if (Tests.empty() || !IsFirst)
    return Reports;
  append_range(Joined.Callers, ArrayRef(Tests).take_front(MaxTests));
  if (std::optional<UnitReport> Report = parseWith(Joined, Alone, Losses))
    Reports.push_back(std::move(*Report));
  return Reports;
}

std::vector<std::string> CallerPasses::details() const {
  std::vector<std::string> Lines;
  if (!Followed.empty())
    Lines.push_back("callers followed: " + listFiles(Followed));
  if (!Dropped.empty())
    Lines.push_back("callers left out for their errors: " + listFiles(Dropped));
  return Lines;
}

} // namespace warplint
