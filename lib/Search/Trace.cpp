#include "Search/Trace.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>
#include <map>
#include <set>

namespace warplint {

static std::string describe(const Fault &Found) {
  return (checkName(Found.Broken->Check) + " " + Found.Broken->Name +
          (Found.isSerious() ? "" : ", mild") +
          (Found.isGuessed() ? ", guessed" : ", executed"))
      .str();
}

static const char *describe(const Outcome &Ran) {
  if (!Ran.ReachedKernel)
    return "no valid launch";
  if (!Ran.IsValid)
    return "invalid";
  if (Ran.Launches.empty())
    return "a repeat";
  return Ran.TookNewPath ? "a new path" : "a known path";
}

SearchTrace::SearchTrace(const FunctionFacts &Facts, llvm::StringRef Suffix,
                         std::function<unsigned(ir::SourceRef)> LineOf)
    : Facts(Facts), Entry(Facts.Root), LineOf(std::move(LineOf)) {
  const char *Asked = std::getenv("WARPLINT_TRACE");
  IsOn = this->LineOf && Asked && Asked == Entry.Name + Suffix.str();
}

void SearchTrace::beginRoute(const LaunchSource &Source,
                             SliceDepth Depth) const {
  if (!IsOn)
    return;
  llvm::errs() << (Depth == SliceDepth::Screening ? "screen " : "search ")
               << Entry.Name;
  if (Source.Route)
    llvm::errs() << " from " << Source.Route->Host->Facts.Root.Name
                 << (Source.VariesOpaque ? ", varying opaque numbers\n" : "\n");
  else
    llvm::errs() << " with the default shape"
                 << (Source.IsGuess ? ", as a guess\n" : "\n");
}

void SearchTrace::trial(llvm::StringRef Purpose, const Attempt &Tried,
                        uint64_t Work) const {
  if (!IsOn)
    return;
  llvm::raw_ostream &Out = llvm::errs();
  Out << "  " << (Tried.Choices.Target ? "aim" : Purpose) << " [";
  llvm::interleaveComma(Tried.Ran.Inputs, Out, [&](const Input &Each) {
    Out << Each.Number;
    if (Each.Kind == InputKind::Opaque)
      Out << '?' << LineOf(Each.Loc);
  });
  Out << "]: " << describe(Tried.Ran)
      << (Tried.Ran.OutOfWork ? ", out of work" : "");
  if (!Tried.Ran.IsValid && !Tried.Ran.Decisions.empty()) {
    const Decision &Last = Tried.Ran.Decisions.back();
    Out << ", after line " << LineOf(Last.Loc) << " compared " << Last.Left
        << " with " << Last.Right;
  }
  Out << "; work " << Work << '\n';
  for (const LaunchOutcome &Launch : Tried.Ran.Launches) {
    Out << "    " << Launch.Setup.describe(Entry)
        << (llvm::is_contained(llvm::make_second_range(Launch.Sites.Setbacks),
                               Doubt::LaunchNotFollowed)
                ? ", a guess\n"
                : "\n");
    for (const Fault &Each : Launch.Faults.all())
      Out << "      " << describe(Each) << '\n';
    std::map<Doubt, std::set<unsigned>> Obstacles;
    for (auto [Site, Cause] : Launch.Sites.Obstacles)
      Obstacles[Cause].insert(LineOf(Facts.F[Site].Loc));
    for (const auto &[Cause, Lines] : Obstacles) {
      Out << "      not judged: " << Reason{Cause}.text() << "; lines ";
      llvm::interleaveComma(Lines, Out);
      Out << '\n';
    }
  }
}

void SearchTrace::witness(const Witness &Kept, bool Replays) const {
  if (IsOn)
    llvm::errs() << "witness " << describe(Kept.What) << ": "
                 << Kept.Setup.describe(Entry)
                 << (Replays ? ": replays\n" : ": does not replay\n");
}

} // namespace warplint
