#include "Parse/AnalyseFile.h"
#include "Model/Checks.h"
#include "Model/Merge.h"
#include "Parse/AnalyseStrings.h"
#include "Parse/Attempts.h"
#include "Parse/CallerPasses.h"
#include "Parse/Conditionals.h"
#include "Parse/Losses.h"
#include "Parse/ReproducerBuild.h"
#include "Project/StringHosts.h"
#include "Support/Plural.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace warplint {
namespace {

/// Eight architectures and a few macros. What is still hidden then is reported.
constexpr size_t MaxPasses = 12;
constexpr size_t MaxNamesListed = 12;

struct PassView {
  Visibility Visible;
  std::vector<FunctionSpan> Functions;
};

/// Whether each edit starts and ends between tokens. One that does not has
/// taken a token for its usual spelling.
bool keepsTokensWhole(ArrayRef<Replacement> Fix, SourceStore &Store) {
  return all_of(Fix, [&](const Replacement &Edit) {
    const std::string &Text = Store.get(Edit.Where.File).text();
    return none_of(tokenise(Text), [&](const Token &Each) {
      size_t Begin = Each.Text.data() - Text.data();
      auto Cuts = [&](size_t At) {
        return Begin < At && At < Begin + Each.Text.size();
      };
      return Cuts(Edit.Where.Offset) || Cuts(Edit.Where.Offset + Edit.Length);
    });
  });
}

bool mayComeOfHole(const SiteReport &Site) {
  return Site.Result == Verdict::Unconfirmed &&
         is_contained({Doubt::OpaqueOperand, Doubt::OpaqueBranch,
                       Doubt::GuessedPath, Doubt::UnknownOrdering},
                      Site.Why.Kind);
}

std::string listNames(const HoleMap &Holes) {
  std::set<StringRef> Names;
  for (const auto &[File, InFile] : Holes)
    for (const auto &[Offset, Each] : InFile)
      if (!is_contained({Hole::Member, Hole::Action, Hole::WarpSize,
                         Hole::CommonHelper, Hole::Launcher},
                        Each.Kind) &&
          !Each.Name.empty() &&
          (Each.Kind != Hole::Blank || isSpeltLikeMacro(Each.Name)))
        Names.insert(StringRef(Each.Name).take_until(
            [](char C) { return C == '<' || C == '('; }));
  std::string List = join(
      Names.begin(),
      std::next(Names.begin(), std::min(Names.size(), MaxNamesListed)), ", ");
  if (Names.size() > MaxNamesListed)
    List += formatv(" and {0} more", Names.size() - MaxNamesListed);
  return List;
}

class FileAnalyser {
public:
  FileAnalyser(ParseContext &Context, const ClangTidyOptions &Options,
               MutableArrayRef<PausedParse> HeadStarts, FileAnalysis &Result)
      : Context(Context), Result(Result), Hidden(Context),
        Attempts(Context, Options, HeadStarts, Hidden, Result.Tried),
        Callers(Context, Options) {}

  void run() {
    ArrayRef<Architecture> Asked = Context.Parsed.Flags.Architectures;
    Configuration Config =
        addPass(firstConfiguration(Context.Space, Context.Parsed));
    if (isFirstLook())
      return concludeFirstLook();
    for (Architecture Target : Asked.drop_front(!Asked.empty())) {
      Config.Target = Target;
      Config = addPass(Config);
    }
    while (Units.size() < MaxPasses)
      if (std::optional<Configuration> Next = Hidden.nextPass())
        addPass(*Next);
      else
        break;
    conclude();
  }

private:
  bool isFirstLook() const { return Context.Space.settings().IsFirstLook; }

  Configuration addPass(const Configuration &Config) {
    ParseAttempt Best = Attempts.best(Config);
    Hidden.addPass(Best.Config, Best.Parsed);
    describe(Best);
    for (const Loss &Lost : Best.Losses)
      addOnce(Result.Report.Problems,
              Lost.describe() +
                  (Lost.Kind == Loss::Other
                       ? ""
                       : missingHeaderHint(Best.Parsed, Lost.Cause)));
    WasParsed |= Best.Parsed.Report.has_value();
    std::vector<UnitReport> Reports =
        Callers.reportsFor(Best.Config, Best.Parsed, Best.Losses.size());
    for (UnitReport &Report : Reports) {
      recordUnknownSizes(Best.Parsed, Report);
      recordLosses(Best.Losses, Report);
      blameHoles(Best, Report);
      doubtFallbacks(Best.Parsed, Report);
      addBuildToReproducers(Context, Best.Config, Best.Parsed, Report);
    }
    Units.push_back(mergeUnits(Reports));
    Passes.push_back(
        {std::move(Best.Parsed.Visible), std::move(Best.Parsed.Functions)});
    LastLosses = std::move(Best.Losses);
    return Best.Config;
  }

  /// Tells of a site that hangs on something opaque which names around it are
  /// undeclared.
  void blameHoles(const ParseAttempt &Pass, UnitReport &Report) {
    for (const FunctionSpan &Span : Pass.Parsed.Functions) {
      auto InFile = Pass.Config.Holes.find(Span.File);
      if (InFile == Pass.Config.Holes.end())
        continue;
      for (SiteReport &Site : Report.Sites) {
        if (!mayComeOfHole(Site) ||
            !Span.holds(Site.Where.File, Site.Where.Line))
          continue;
        HoleMap Near;
        for (const auto &[Offset, Each] : InFile->second)
          if (Each.Kind >= Hole::Type && Span.holds(Span.File, Each.Line))
            Near[Span.File][Offset] = Each;
        std::string Names = listNames(Near);
        if (Names.empty())
          continue;
        std::string Hint = missingHeaderHint(Pass.Parsed, "'" + Names);
        Names += Hint;
        Site.Why.Detail += "; its function uses the undeclared " + Names;
        Site.Cause = {"nothing declares " + Names,
                      {Span.File, Near[Span.File].begin()->second.Line, 1},
                      Context.IsFragment && Hint.empty()
                          ? "write a constant in the string"
                          : "pass -I with the folder of the header that does, "
                            "or -D for a macro"};
      }
    }
  }

  /// The build, or a header that it makes, tells whether the toolkit has masks.
  void doubtFallbacks(const ParseResult &Parsed, UnitReport &Report) {
    erase_if(Report.Findings, [&](const Finding &Found) {
      if (Found.Check != checkName(CheckId::LegacyIntrinsic) ||
          !Hidden.isFallbackForMasks(Found.Where.File, Found.Where.Line,
                                     !Parsed.MissingHeaders.empty()))
        return false;
      for (SiteReport &Site : Report.Sites)
        if (Found.mentionsLineOf(Site.Where)) {
          Site.Result = Verdict::Unconfirmed;
          Site.Why = {Doubt::ParseError, "an undefined macro picks this arm" +
                                             missingHeaderHint(Parsed, "")};
        }
      return true;
    });
  }

  /// Whether every pass that saw the place offers a fix, and no arm that was
  /// not seen could spoil it.
  bool fixHoldsInEveryPass(const Finding &Found) {
    const Location &Where = Found.Where;
    for (const auto &[Seen, Report] : zip(Passes, Units)) {
      if (!Seen.Visible.shows(Where.File, Where.Line))
        continue;
      if (none_of(Report.Findings, [&](const Finding &Other) {
            return Other.Check == Found.Check &&
                   Other.Where.File == Where.File &&
                   Other.Where.Offset == Where.Offset;
          }))
        return false;
      // A helper's lanes may part in any caller.
      bool InKernel = any_of(Seen.Functions, [&](const FunctionSpan &Span) {
        return Span.IsKernel && Span.holds(Where.File, Where.Line);
      });
      for (const FunctionSpan &Span : Seen.Functions)
        if ((Span.holds(Where.File, Where.Line) ||
             (!InKernel && (Span.IsKernel || Span.IsDevice) &&
              Context.Parsed.owns(Span.File))) &&
            Hidden.hidesCodeIn(Span))
          return false;
    }
    return true;
  }

  void describe(const ParseAttempt &Pass) {
    std::string Line = "parsed for " + architectureName(Pass.Config.Target);
    for (const auto &[Name, Value] : Pass.Config.Macros)
      Line += formatv(" -D{0}={1}", Name, Value);
    for (const std::string &Name : Pass.Config.Undefined)
      Line += " -U" + Name;
    if (Pass.Config.PrefersHostArms)
      Line += " and the host";
    if (Pass.Config.Standard != Configuration().Standard)
      Line += formatv(" as C++{0}", Pass.Config.Standard);
    Line += Pass.Config.Headers == HeaderSet::StandIns ? " with the stand-ins"
            : Context.Space.toolkit() ? " with the toolkit"
                                      : " with the project's libraries";
    if (const auto &Errors = Pass.Parsed.Errors; !Errors.empty())
      Line += formatv("; {0}, first {1}", counted(Errors.size(), "error"),
                      describeError(Errors.front()));
    Result.Details.push_back(Line);
    if (!Pass.Parsed.MissingHeaders.empty())
      addOnce(Result.Details,
              "not found: " + join(Pass.Parsed.MissingHeaders, ", "));
    for (StringRef Header : Pass.Config.ClassHeaders)
      addOnce(Result.Details, ("read for the classes that templates take: " +
                               sys::path::filename(Header))
                                  .str());
    if (std::string Names = listNames(Pass.Config.Holes); !Names.empty())
      addOnce(Result.Details, "undeclared, and taken as unknown: " + Names);
  }

  void reportHiddenCode(UnitReport &Merged) {
    bool SawNothing = Merged.Kernels.empty() && Merged.Sites.empty();
    for (const HiddenCode &Code : Hidden.hiddenCode()) {
      std::string Cause = "hidden by a test of " + Code.Macros;
      std::string Sentence =
          formatv("kernel '{0}' is {1}", Code.Marked.Name, Cause);
      if (Code.Marked.Kind != Mark::Kernel) {
        if (Code.MayBeBuilt)
          Merged.Sites.push_back({Code.Where,
                                  Code.Marked.Name,
                                  Verdict::Unconfirmed,
                                  {Doubt::HiddenByMacro, Code.Macros}});
      } else if (Code.MayBeBuilt || SawNothing) {
        Merged.Kernels.push_back(
            kernelNotAnalysed(Code.Where, Code.Marked.Name, Cause));
        addOnce(Result.Report.Problems, Sentence);
      } else {
        addOnce(Result.Details, Sentence);
      }
    }
  }

  /// A site that no pass lowered counts for the kernels that call its function.
  void chargeCallers(UnitReport &Merged) const {
    for (SiteReport &Site : Merged.Sites) {
      if (Site.Result != Verdict::Unconfirmed || !Site.Uses.empty())
        continue;
      for (const FunctionSpan &Span : Passes.front().Functions)
        if (Span.holds(Site.Where.File, Site.Where.Line))
          for (const KernelReport &Kernel : Merged.Kernels)
            if (is_contained(Kernel.Callees, Span.Name))
              addUse(Site, {Kernel.Where, Verdict::Unconfirmed});
    }
  }

  /// A further pass may show a launch that rules a warning out, reach a site,
  /// or spoil a fix. The toolkit may bring back what an error has cost.
  void concludeFirstLook() {
    UnitReport &Shown = Result.Report.Unit;
    auto IsLost = [&](const Location &Where) {
      return any_of(LastLosses, [&](const Loss &Lost) {
        return Lost.Span.holds(Where.File, Where.Line);
      });
    };
    // A warning without an example holds for any launch that comes to it.
    for (Finding &Found : Units.front().Findings)
      if (!(Found.AssumedEntry && Found.Proof) && !IsLost(Found.Where) &&
          none_of(Found.Notes,
                  [&](const Note &Step) { return IsLost(Step.Where); }) &&
          Found.ShownFrom != Level::Strict)
        Shown.Findings.emplace_back(std::move(Found)).Fix.clear();
    Result.Report.Problems.clear();
  }

  void conclude() {
    FileReport &Report = Result.Report;
    Report.Unit = mergeUnits(Units);
    reportHiddenCode(Report.Unit);
    chargeCallers(Report.Unit);
    for (Finding &Found : Report.Unit.Findings)
      if (!Found.Fix.empty() &&
          !(fixHoldsInEveryPass(Found) &&
            keepsTokensWhole(Found.Fix, Context.Space.store())))
        Found.Fix.clear();
    for (std::string &Line : Callers.details())
      addOnce(Result.Details, std::move(Line));
    for (const std::string &Header : Context.Parsed.OwnedHeaders)
      if (!Hidden.visible().Files.count(Header))
        Result.UnreachedHeaders.push_back(Header);
    if (!WasParsed && Report.Problems.empty())
      Report.Problems.emplace_back("Clang could not start");
    Report.Covered = !WasParsed                ? Coverage::Failed
                     : Report.Problems.empty() ? Coverage::Whole
                                               : Coverage::Partial;
  }

  static void addOnce(std::vector<std::string> &Lines, std::string Line) {
    if (!is_contained(Lines, Line))
      Lines.push_back(std::move(Line));
  }

  ParseContext &Context;
  FileAnalysis &Result;
  Conditionals Hidden;
  AttemptMaker Attempts;
  CallerPasses Callers;
  /// What each pass saw, and what it found.
  std::vector<PassView> Passes;
  std::vector<UnitReport> Units;
  std::vector<Loss> LastLosses;
  bool WasParsed = false;
};

} // namespace

Configuration firstConfiguration(const Workspace &Space, const Unit &Analysed) {
  Configuration Config;
  if (!Space.settings().CudaPath.empty())
    Config.Headers = HeaderSet::Real;
  if (!Analysed.Flags.Architectures.empty())
    Config.Target = Analysed.Flags.Architectures.front();
  Config.Standard = std::max(Config.Standard, Analysed.Flags.Standard);
  return Config;
}

FileAnalysis analyseCode(ParseContext &Context, const ClangTidyOptions &Options,
                         MutableArrayRef<PausedParse> HeadStarts) {
  Workspace &Space = Context.Space;
  FileAnalysis Result{{Context.Parsed.Path}};
  Result.Inputs = Space.store().pathsUsedBy(
      [&] { FileAnalyser(Context, Options, HeadStarts, Result).run(); });
  Result.Inputs.insert(Space.prelude().Inputs.begin(),
                       Space.prelude().Inputs.end());
  Result.Inferred = std::move(Context.Inferred);
  return Result;
}

FileAnalysis analyseFile(Workspace &Space, const Unit &Analysed,
                         const ClangTidyOptions &Options,
                         MutableArrayRef<PausedParse> HeadStarts) {
  ParseContext Context{Space, Analysed};
  FileAnalysis Result = hasOnlyStrings(Space.store(), Analysed.Path)
                            ? FileAnalysis{{Analysed.Path}}
                            : analyseCode(Context, Options, HeadStarts);
  analyseStrings(Space, Analysed, Analysed.Path, Options, Result);
  for (const std::string &Header : Analysed.OwnedHeaders)
    analyseStrings(Space, Analysed, Header, Options, Result);
  return Result;
}

} // namespace warplint
