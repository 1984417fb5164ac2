#include "Parse/Attempts.h"
#include "Parse/ClassHeaders.h"
#include "Parse/FillHoles.h"
#include "Parse/ImpliedHeaders.h"
#include "Parse/VoidArithmetic.h"
#include "Project/IncludeResolver.h"

using namespace llvm;

namespace warplint {
namespace {

/// An error hides those after it in its statement, and a filled hole brings its
/// members to light.
constexpr unsigned MaxHoleRounds = 6;
constexpr unsigned MaxVoidRounds = 6;

/// Lower is better. The real headers are too slow to keep for fewer errors
/// alone.
auto rankOf(const Configuration &Config, const ParseResult &Parsed,
            ArrayRef<Loss> Losses) {
  auto IsKernel = [](const Loss &Lost) { return Lost.Kind == Loss::Kernel; };
  return std::tuple(!Parsed.Report, count_if(Losses, IsKernel), Losses.size(),
                    Config.Headers == HeaderSet::Real, Parsed.Errors.size());
}

auto rankOf(const ParseAttempt &Tried) {
  return rankOf(Tried.Config, Tried.Parsed, Tried.Losses);
}

size_t kernelsOf(const ParseAttempt &Tried) {
  return count_if(Tried.Parsed.Functions, std::mem_fn(&FunctionSpan::IsKernel));
}

/// Whether a new hole stands in lost code, or in a declaration that it may use.
/// No loss tells of a launch through a call, or in one instantiation.
bool mayMend(const HoleMap &Old, const HoleMap &New, const ParseResult &Parsed,
             ArrayRef<Loss> Losses) {
  auto IsNew = [&](const std::string &File, unsigned Offset, const Hole &Each) {
    auto InFile = Old.find(File);
    return InFile == Old.end() || !InFile->second.count(Offset) ||
           InFile->second.at(Offset).Kind != Each.Kind;
  };
  auto Matters = [&](const std::string &File, unsigned Line) {
    return any_of(Losses,
                  [&](const Loss &Lost) {
                    return Lost.Kind == Loss::Other ||
                           Lost.Span.holds(File, Line);
                  }) ||
           none_of(Parsed.Functions, [&](const FunctionSpan &Span) {
             return Span.holds(File, Line) && Line > Span.Line;
           });
  };
  for (const auto &[File, InFile] : New)
    for (const auto &[Offset, Each] : InFile)
      if (IsNew(File, Offset, Each) &&
          (Each.Kind == Hole::Launcher || Each.Kind == Hole::LaunchEnd ||
           (!Losses.empty() && Matters(File, Each.Line))))
        return true;
  return false;
}

/// Such a launch is followed only if its arguments have no error.
bool callsLauncher(const FunctionSpan &Span, const HoleMap &Holes) {
  auto InFile = Holes.find(Span.File);
  return InFile != Holes.end() &&
         any_of(make_second_range(InFile->second), [&](const Hole &Each) {
           return Each.Kind == Hole::Launcher &&
                  Span.holds(Span.File, Each.Line);
         });
}

bool missesLaunch(const ParseResult &Parsed) {
  return Parsed.Report &&
         any_of(Parsed.Report->Sites, [](const SiteReport &Site) {
           return Site.Why.Kind == Doubt::LaunchNotFollowed;
         });
}

bool lacksMacro(const ParseResult &Parsed) {
  return any_of(Parsed.Errors, [](const ParseError &Error) {
    return Error.Lacks == ParseError::Lack::Name &&
           isSpeltLikeMacro(Error.quotedName());
  });
}

} // namespace

/// Such a compiler is given declarations that the text itself lacks.
bool AttemptMaker::isForRunTimeCompiler() const {
  if (Context.IsFragment)
    return true;
  SourceFile &Source = Context.Space.store().get(Context.Parsed.Path);
  return Source.outline().Includes.empty() &&
         !Source.outline().has(Mark::Launch) &&
         StringRef(Source.code()).contains("extern \"C\" __global__");
}

ParseResult AttemptMaker::resumeOrParse(const Configuration &Config,
                                        CheckFilter IsWorthChecking) {
  if (Config.isPlain())
    PlainOnes.push_back(Config);
  for (PausedParse &Paused : HeadStarts)
    if (auto Resumed = Paused.resume(Context, Config, Options, IsWorthChecking))
      return std::move(*Resumed);
  return parse(Context, Config, Options, IsWorthChecking);
}

/// A parse that more holes would improve on is not checked, unless it is the
/// last. Nor is one that is no better than its rival.
ParseAttempt AttemptMaker::attempt(Configuration Config, bool IsLast,
                                   const ParseAttempt *Rival) {
  ParseAttempt Tried{std::move(Config)};
  auto IsFinal = [&](const ParseResult &Parsed) {
    if (Rival &&
        !(rankOf(Tried.Config, Parsed,
                 findLosses(Context, Tried.Config, Parsed)) < rankOf(*Rival)))
      return false;
    // With every header there, an undeclared name is a mistake, unless a
    // build or a run-time compiler may define it.
    if (IsLast || !Context.Parsed.AllowsHoles ||
        (Parsed.MissingHeaders.empty() && !Parsed.UsesFramework &&
         !isForRunTimeCompiler() && !lacksMacro(Parsed)))
      return true;
    std::vector<Loss> Losses = findLosses(Context, Tried.Config, Parsed);
    for (const FunctionSpan &Span : Parsed.Functions)
      if (Span.HasBrokenLaunch || callsLauncher(Span, Tried.Config.Holes))
        Losses.push_back({Loss::Function, Span});
    HoleMap Holes = Tried.Config.Holes;
    if (findHoles(Context.Space.store(), Parsed, Holes) &&
        mayMend(Tried.Config.Holes, Holes, Parsed, Losses))
      Tried.MoreHoles = std::move(Holes);
    return !Tried.MoreHoles;
  };
  std::set<std::string> Headers;
  Tried.Parsed = resumeOrParse(Tried.Config, [&](const ParseResult &Parsed) {
    if (!IsFinal(Parsed))
      return false;
    if (Tried.Config.ClassHeaders.empty() && !HaveClassHeadersFailed &&
        !Context.IsFragment && !Context.Space.settings().IsFirstLook)
      Headers = findClassHeaders(Context.Space.store(), Parsed);
    return Headers.empty();
  });
  Tried.Losses = findLosses(Context, Tried.Config, Tried.Parsed);
  if (!Headers.empty())
    return withClassHeaders(Tried, std::move(Headers));
  return Tried;
}

/// Goes without them if they bring an error.
ParseAttempt AttemptMaker::withClassHeaders(const ParseAttempt &Unchecked,
                                            std::set<std::string> Headers) {
  ParseAttempt Tried{Unchecked.Config};
  Tried.Config.ClassHeaders = std::move(Headers);
  bool IsSound = false;
  Tried.Parsed =
      parse(Context, Tried.Config, Options, [&](const ParseResult &Parsed) {
        IsSound = Parsed.Errors.size() <= Unchecked.Parsed.Errors.size() &&
                  Parsed.MissingHeaders == Unchecked.Parsed.MissingHeaders;
        return IsSound;
      });
  if (!IsSound) {
    HaveClassHeadersFailed = true;
    return attempt(Unchecked.Config, /*IsLast=*/true);
  }
  Tried.Losses = findLosses(Context, Tried.Config, Tried.Parsed);
  return Tried;
}

ParseAttempt AttemptMaker::best(const Configuration &Config) {
  static constexpr std::array Remedies{&AttemptMaker::withRepairs,
                                       &AttemptMaker::withoutErrorDirectives,
                                       &AttemptMaker::withBuildValues,
                                       &AttemptMaker::withBuildSwitches,
                                       &AttemptMaker::withHiddenDeclarations,
                                       &AttemptMaker::withImpliedHeaders,
                                       &AttemptMaker::withNewerStandard,
                                       &AttemptMaker::withVoidArithmetic,
                                       &AttemptMaker::withExtensions,
                                       &AttemptMaker::withRealHeaders};
  ParseAttempt Best = attempt(Config);
  for (auto [Index, Remedy] : enumerate(Remedies)) {
    // These two are tried only for the very errors that they mend.
    bool IsCheap = Remedy == &AttemptMaker::withImpliedHeaders ||
                   Remedy == &AttemptMaker::withNewerStandard;
    // Without its switch for CUDA, even code that parses is the CPU's version.
    bool IsNeeded = !Best.Losses.empty() ||
                    (IsCheap && missesLaunch(Best.Parsed)) ||
                    (Remedy == &AttemptMaker::withHiddenDeclarations &&
                     !Best.Parsed.Errors.empty() && Best.Parsed.Report &&
                     !Best.Parsed.Report->Sites.empty());
    if (!IsNeeded || FailedRemedies.count(Index))
      continue;
    std::optional<Configuration> Changed = (this->*Remedy)(Best);
    if (!Changed)
      continue;
    if (ParseAttempt Next = attempt(*Changed, /*IsLast=*/false, &Best);
        rankOf(Next) < rankOf(Best))
      Best = std::move(Next);
    else
      FailedRemedies.insert(Index);
  }
  if (!Best.MoreHoles)
    return Best;
  ParseAttempt Filled = withHoles(Best);
  // A kernel with errors tells more than a function not known to be one.
  bool HasMoreKernels =
      Filled.Parsed.Report && kernelsOf(Filled) > kernelsOf(Best);
  return HasMoreKernels || rankOf(Filled) < rankOf(Best)
             ? std::move(Filled)
             : attempt(Best.Config, /*IsLast=*/true);
}

/// Parses again for as long as that shows more of what is undeclared.
ParseAttempt AttemptMaker::withHoles(const ParseAttempt &Failed) {
  Configuration Config = Failed.Config;
  std::optional<HoleMap> Holes = Failed.MoreHoles;
  std::optional<Configuration> Lossless;
  for (unsigned Round = 1;; ++Round) {
    assert(Holes && "the last round found none");
    Config.Holes = std::move(*Holes);
    ParseAttempt Tried = attempt(Config, /*IsLast=*/Round == MaxHoleRounds);
    if (Tried.MoreHoles) {
      Holes = std::move(Tried.MoreHoles);
      if (Tried.Losses.empty())
        Lossless = Config;
      continue;
    }
    if (std::optional<Configuration> Mended = withVoidArithmetic(Tried))
      return attempt(*Mended, /*IsLast=*/true);
    // Clang keeps a launch whose argument has an error, and drops one whose
    // argument has a type that the template cannot take.
    return Lossless && !Tried.Losses.empty()
               ? attempt(*Lossless, /*IsLast=*/true)
               : std::move(Tried);
  }
}

std::optional<Configuration>
AttemptMaker::withRepairs(const ParseAttempt &Failed) {
  Configuration Config = Failed.Config;
  if (Config.Repairs.empty() &&
      any_of(Failed.Parsed.Errors,
             [](const ParseError &Error) { return Error.IsSyntax; }))
    for (const auto &[File, Lines] : Failed.Parsed.Visible.Files)
      if (RepairedText Repaired = blankUnclosedDeclarations(
              Context.Space.store().get(File).code(), Lines);
          !Repaired.BlankedAt.empty())
        Config.Repairs[File] = std::move(Repaired);
  if (Config.Repairs.size() == Failed.Config.Repairs.size())
    return std::nullopt;
  return Config;
}

std::optional<Configuration>
AttemptMaker::withoutErrorDirectives(const ParseAttempt &Failed) {
  return Hidden.avoidErrorDirectives(Failed.Config, Failed.Parsed);
}

std::optional<Configuration>
AttemptMaker::withBuildValues(const ParseAttempt &Failed) {
  return Hidden.addBuildMacros(Failed.Config, Failed.Parsed,
                               /*Switches=*/false);
}

std::optional<Configuration>
AttemptMaker::withBuildSwitches(const ParseAttempt &Failed) {
  return Hidden.addBuildMacros(Failed.Config, Failed.Parsed,
                               /*Switches=*/true);
}

std::optional<Configuration>
AttemptMaker::withHiddenDeclarations(const ParseAttempt &Failed) {
  return Hidden.showDeclarations(Failed.Config, Failed.Parsed);
}

std::optional<Configuration>
AttemptMaker::withImpliedHeaders(const ParseAttempt &Failed) {
  Configuration Config = Failed.Config;
  if (!findImpliedHeaders(Failed.Parsed, Config.Implied))
    return std::nullopt;
  return Config;
}

std::optional<Configuration>
AttemptMaker::withNewerStandard(const ParseAttempt &Failed) {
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
    if (StringRef Message = Error.Message;
        Message.contains("'auto' not allowed") || Message.contains("C++20") ||
        (Message.ends_with("in namespace 'std'") &&
         is_contained({"integral", "signed_integral", "unsigned_integral",
                       "floating_point", "same_as", "convertible_to"},
                      Error.quotedName())))
      return Config;
  return std::nullopt;
}

/// Of the operators in `p + a + b`, each parse finds only one.
std::optional<Configuration>
AttemptMaker::withVoidArithmetic(const ParseAttempt &Failed) {
  Configuration Config = Failed.Config;
  if (!findVoidOperators(Failed.Parsed.Errors, Config.VoidOperators))
    return std::nullopt;
  auto ChecksNothing = [](const ParseResult &) { return false; };
  for (unsigned Round = 1; Round < MaxVoidRounds; ++Round)
    if (!findVoidOperators(
            parse(Context, Config, Options, ChecksNothing).Errors,
            Config.VoidOperators))
      break;
  return Config;
}

std::optional<Configuration>
AttemptMaker::withExtensions(const ParseAttempt &Failed) {
  if (Failed.Config.HasExtensions ||
      none_of(Failed.Parsed.Errors, std::mem_fn(&ParseError::NeedsExtensions)))
    return std::nullopt;
  Configuration Config = Failed.Config;
  Config.HasExtensions = true;
  return Config;
}

std::optional<Configuration>
AttemptMaker::withRealHeaders(const ParseAttempt &Failed) {
  if (Failed.Config.Headers == HeaderSet::Real ||
      Context.Space.settings().IsFirstLook ||
      Failed.Config.Undefined.count("__clang__") ||
      Failed.Config.Macros.count("CUDA_VERSION") ||
      all_of(Failed.Parsed.Errors, std::mem_fn(&ParseError::IsAmongOwnTypes)) ||
      all_of(Failed.Losses,
             [&](const Loss &Lost) {
               return isDueToAbsentLibrary(Failed.Parsed, Lost);
             }) ||
      !hasRealHeaders())
    return std::nullopt;
  Configuration Config = Failed.Config;
  Config.Headers = HeaderSet::Real;
  return Config;
}

bool AttemptMaker::hasRealHeaders() {
  return Context.Space.toolkit() ||
         !Context.Parsed.Flags.LibraryFolders.empty() ||
         any_of(Context.Inferred, [&](const InferredInclude &Each) {
           return Each.Found.empty() &&
                  inferInclude(Context.Space, Each.Name, Each.Includer,
                               Context.Parsed.Path, /*PreferVendored=*/true);
         });
}

} // namespace warplint
