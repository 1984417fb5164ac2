#include "Parse/AnalyseFile.h"
#include "Model/Merge.h"
#include "Parse/Conditionals.h"
#include "Parse/Losses.h"
#include "Project/IncludeResolver.h"
#include "Support/Plural.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace warplint {
namespace {

/// Eight architectures and a few macros. What is still hidden then is reported.
constexpr size_t MaxPasses = 12;

/// One parse, and what its errors cost.
struct Attempt {
  Configuration Config;
  ParseResult Parsed;
  std::vector<Loss> Losses;

  /// Lower is better.
  auto rank() const {
    auto IsKernel = [](const Loss &Lost) { return Lost.Kind == Loss::Kernel; };
    return std::tuple(!Parsed.Report, count_if(Losses, IsKernel), Losses.size(),
                      Parsed.Errors.size());
  }
};

class FileAnalyser {
public:
  FileAnalyser(ParseContext &Context, const ClangTidyOptions &Options,
               MutableArrayRef<PausedParse> HeadStarts, FileAnalysis &Result)
      : Context(Context), Options(Options), HeadStarts(HeadStarts),
        Result(Result), Hidden(Context) {}

  void run() {
    ArrayRef<Architecture> Asked = Context.Parsed.Flags.Architectures;
    Configuration Config =
        addPass(firstConfiguration(Context.Space, Context.Parsed));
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
  ParseResult resumeOrParse(const Configuration &Config) {
    if (Config.Repairs.empty())
      Result.Tried.push_back(Config);
    for (PausedParse &Paused : HeadStarts)
      if (auto Resumed = Paused.resume(Context, Config, Options))
        return std::move(*Resumed);
    return parse(Context, Config, Options);
  }

  Attempt attempt(Configuration Config) {
    ParseResult Parsed = resumeOrParse(Config);
    std::vector<Loss> Losses = findLosses(Context, Config, Parsed);
    return {std::move(Config), std::move(Parsed), std::move(Losses)};
  }

  /// Tries one remedy after another, for as long as errors cost device code.
  Attempt bestAttempt(const Configuration &Config) {
    static constexpr std::array Remedies{
        &FileAnalyser::withRepairs,       &FileAnalyser::withoutErrorDirectives,
        &FileAnalyser::withBuildValues,   &FileAnalyser::withBuildSwitches,
        &FileAnalyser::withNewerStandard, &FileAnalyser::withRealHeaders};
    Attempt Best = attempt(Config);
    for (auto [Index, Remedy] : enumerate(Remedies)) {
      if (Best.Losses.empty() || FailedRemedies.count(Index))
        continue;
      std::optional<Configuration> Changed = (this->*Remedy)(Best);
      if (!Changed)
        continue;
      if (Attempt Next = attempt(*Changed); Next.rank() < Best.rank())
        Best = std::move(Next);
      else
        FailedRemedies.insert(Index);
    }
    return Best;
  }

  std::optional<Configuration> withRepairs(const Attempt &Failed) {
    Configuration Config = Failed.Config;
    if (Config.Repairs.empty() &&
        any_of(Failed.Parsed.Errors,
               [](const ParseError &Error) { return Error.IsSyntax; }))
      for (const auto &[File, Lines] : Failed.Parsed.Visible.Files)
        if (RepairedText Repaired = blankUnclosedDeclarations(
                Context.Space.store().get(File).text(), Lines);
            !Repaired.BlankedAt.empty())
          Config.Repairs[File] = std::move(Repaired);
    if (Config.Repairs.size() == Failed.Config.Repairs.size())
      return std::nullopt;
    return Config;
  }

  std::optional<Configuration> withoutErrorDirectives(const Attempt &Failed) {
    return Hidden.avoidErrorDirectives(Failed.Config, Failed.Parsed);
  }

  std::optional<Configuration> withBuildValues(const Attempt &Failed) {
    return Hidden.addBuildMacros(Failed.Config, Failed.Parsed,
                                 /*Switches=*/false);
  }

  std::optional<Configuration> withBuildSwitches(const Attempt &Failed) {
    return Hidden.addBuildMacros(Failed.Config, Failed.Parsed,
                                 /*Switches=*/true);
  }

  std::optional<Configuration> withNewerStandard(const Attempt &Failed) {
    if (Failed.Config.Standard >= 20 || Context.Parsed.Flags.Standard ||
        Failed.Parsed.Errors.empty())
      return std::nullopt;
    Configuration Config = Failed.Config;
    Config.Standard = 20;
    for (const auto &[File, Lines] : Failed.Parsed.Visible.Files)
      for (StringRef Word : {"concept", "requires", "consteval", "constinit"})
        if (Context.Space.store().get(File).vocabulary().Mentioned.count(Word))
          return Config;
    for (const ParseError &Error : Failed.Parsed.Errors)
      if (StringRef(Error.Message).contains("'auto' not allowed"))
        return Config;
    return std::nullopt;
  }

  std::optional<Configuration> withRealHeaders(const Attempt &Failed) {
    if (Failed.Config.Headers == HeaderSet::Real ||
        Failed.Parsed.Errors.empty() || !hasRealHeaders())
      return std::nullopt;
    Configuration Config = Failed.Config;
    Config.Headers = HeaderSet::Real;
    return Config;
  }

  bool hasRealHeaders() {
    return Context.Space.toolkit() ||
           !Context.Parsed.Flags.LibraryFolders.empty() ||
           any_of(Context.Inferred, [&](const InferredInclude &Each) {
             return Each.Found.empty() &&
                    inferInclude(Context.Space, Each.Name, Each.Includer,
                                 Context.Parsed.Path, /*PreferVendored=*/true);
           });
  }

  Configuration addPass(const Configuration &Config) {
    Attempt Best = bestAttempt(Config);
    Hidden.addPass(Best.Config, Best.Parsed);
    describe(Best);
    std::string Hint;
    if (!Best.Parsed.MissingHeaders.empty())
      Hint = "; '" + *Best.Parsed.MissingHeaders.begin() + "' was not found";
    for (const Loss &Lost : Best.Losses)
      addOnce(Result.Report.Problems,
              Lost.describe() + (Lost.Kind == Loss::Other ? "" : Hint));
    WasParsed |= Best.Parsed.Report.has_value();
    recordLosses(Best.Losses,
                 Units.emplace_back(Best.Parsed.Report.value_or(UnitReport())));
    return Best.Config;
  }

  void describe(const Attempt &Pass) {
    std::string Line = "parsed for " + architectureName(Pass.Config.Target);
    for (const auto &[Name, Value] : Pass.Config.Macros)
      Line += formatv(" -D{0}={1}", Name, Value);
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

  void conclude() {
    FileReport &Report = Result.Report;
    Report.Unit = mergeUnits(Units);
    reportHiddenCode(Report.Unit);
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
  const ClangTidyOptions &Options;
  MutableArrayRef<PausedParse> HeadStarts;
  FileAnalysis &Result;
  Conditionals Hidden;
  std::vector<UnitReport> Units;
  /// What did not help one pass is not tried for the next.
  std::set<size_t> FailedRemedies;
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

FileAnalysis analyseFile(Workspace &Space, const Unit &Analysed,
                         const ClangTidyOptions &Options,
                         MutableArrayRef<PausedParse> HeadStarts) {
  FileAnalysis Result{{Analysed.Path}};
  ParseContext Context{Space, Analysed};
  Result.Inputs = Space.store().pathsUsedBy(
      [&] { FileAnalyser(Context, Options, HeadStarts, Result).run(); });
  Result.Inputs.insert(Space.prelude().Inputs.begin(),
                       Space.prelude().Inputs.end());
  Result.Inferred = std::move(Context.Inferred);
  return Result;
}

} // namespace warplint
