#include "Parse/Conditionals.h"
#include "Project/BuildMacros.h"
#include "Scan/OtherVendors.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace warplint {
namespace {

using MacroValues = std::map<std::string, std::string>;

/// The extremes come early, since one of them satisfies most comparisons.
constexpr Architecture Oldest = 700, Newest = 1200;
constexpr Architecture Architectures[] = {800,  Oldest, 900, Newest,
                                          1000, 750,    890, 860};
/// The others that Clang knows. They are not tried together with macros.
constexpr Architecture RareArchitectures[] = {1210, 1030, 1100, 1010,
                                              870,  880,  720};

/// As CUDART_VERSION spells them: the newest, then the last and the first of
/// each major version back to the first for sm_80.
constexpr unsigned Toolkits[] = {13020, 13000, 12090, 12000, 11080, 11000};
/// No library has got this far.
constexpr StringLiteral FutureVersion = "99999999";

/// These keep a tangle of conditionals from costing more than a few parses.
constexpr size_t MaxProbes = 128;
constexpr size_t MaxMacrosBehind = 48;

/// As WITH_CUDA and LIB_GPU_ENABLED are, but not NO_CUDA or GPU_DEBUG.
bool enablesCuda(StringRef Macro) {
  static const Regex Names(
      "(CUDA|GPU)(_(ENABLED?|SUPPORT|AVAILABLE|FOUND|MODULE))?_*$",
      Regex::IgnoreCase);
  static const Regex Denies("NOT?_|WITHOUT|DISABLE|STUB|EMU",
                            Regex::IgnoreCase);
  return Names.match(Macro) && !Denies.match(Macro);
}

bool isArchitectureMacro(StringRef Macro) {
  return Macro.starts_with("__CUDA_ARCH");
}

bool isToolkitVersion(StringRef Macro) {
  return Macro.starts_with("__CUDACC_VER") || Macro == "CUDART_VERSION" ||
         Macro == "CUDA_VERSION";
}

/// As CUB_VERSION and TORCH_VERSION_MAJOR are.
bool isLibraryVersion(StringRef Macro) {
  return (Macro.contains("_VERSION") || Macro.contains("_VER_")) &&
         !Macro.starts_with("_") && !isToolkitVersion(Macro);
}

/// Defined for sm_90a, say, but not for sm_90.
bool isFeatureMacro(StringRef Macro) {
  return isArchitectureMacro(Macro) &&
         (Macro.contains("FEAT") || Macro.contains("SPECIFIC"));
}

bool isDead(const Outline &File, ArmIndex Index) {
  for (; Index != NoArm; Index = File.Arms[Index].Parent)
    if (File.Arms[Index].IsDead)
      return true;
  return false;
}

bool isOutermostHidden(const std::string &File, const Outline &Code,
                       const Arm &Each, const Visibility &Visible) {
  return Each.HasCode && !Each.IsDead && !Visible.shows(File, Each.FirstLine) &&
         (Each.Parent == NoArm ||
          Visible.shows(File, Code.Arms[Each.Parent].FirstLine));
}

Vocabulary vocabularyOfLines(const SourceFile &File, unsigned First,
                             unsigned Last) {
  SmallVector<StringRef> Lines;
  StringRef(File.code()).split(Lines, '\n', int(Last));
  ArrayRef<StringRef> UpToLast = ArrayRef(Lines).take_front(Last);
  return vocabularyOf(join(UpToLast.take_back(Last - First + 1), "\n"));
}

bool holdsMark(const Outline &File, const Arm &Holder, Mark::Class Kind) {
  auto First = partition_point(
      File.Marks, [&](const Mark &M) { return M.Line < Holder.FirstLine; });
  for (; First != File.Marks.end() && Holder.holds(First->Line); ++First)
    if (First->Kind == Kind && !isDead(File, First->Within))
      return true;
  return false;
}

/// Each macro alone, all together, then each with the condition's numbers.
std::vector<MacroValues> valuesToTry(ArrayRef<std::string> Macros,
                                     ArrayRef<std::string> Numbers,
                                     const MacroValues &FromBuild) {
  std::vector<MacroValues> Tries;
  MacroValues All;
  for (const std::string &Macro : Macros) {
    if (auto Built = FromBuild.find(Macro); Built != FromBuild.end())
      Tries.push_back({*Built});
    All[Macro] = isLibraryVersion(Macro) ? FutureVersion.str() : "1";
    Tries.push_back({{Macro, All[Macro]}});
  }
  if (All.size() > 1)
    Tries.push_back(All);
  for (const std::string &Macro : Macros) {
    for (const std::string &Number : reverse(Numbers))
      for (const std::string &Value : {Number, "(" + Number + " + 1)"})
        Tries.push_back({{Macro, Value}});
    Tries.push_back({{Macro, "0"}});
  }
  return Tries;
}

} // namespace

/// Many arms only pick a header or a type that an older toolkit lacks.
static bool mayAffectSites(const std::string &File, const Arm &Hidden,
                           const ParseResult &Parsed, bool HasKernel) {
  if (HasKernel || Hidden.HasCudaCode)
    return true;
  return Parsed.Report &&
         any_of(Parsed.Functions, [&](const FunctionSpan &Function) {
           return Function.holds(File, Hidden.FirstLine) &&
                  any_of(Parsed.Report->Sites, [&](const SiteReport &Site) {
                    return Function.holds(Site.Where.File, Site.Where.Line);
                  });
         });
}

const Outline &Conditionals::outlineOf(StringRef File) {
  return Context.Space.store().get(File).outline();
}

const ProbeResult &Conditionals::probeOnce(const Configuration &Config) {
  auto [Entry, IsNew] = Probes.try_emplace(
      {Config.Target, Config.Macros, Config.Undefined, Config.PrefersHostArms});
  if (IsNew && Probes.size() <= MaxProbes)
    Entry->second = probe(Context, {HeaderSet::StandIns, Config.Target,
                                    Config.Standard, Config.Macros,
                                    Config.Undefined, Config.PrefersHostArms});
  return Entry->second;
}

const MacroValues &Conditionals::buildMacros() {
  StringRef Path = Context.Parsed.Path;
  if (!BuildMacros)
    BuildMacros = findBuildMacros(
        Context.Space.store(), Path,
        Context.Space.repositoryOf(sys::path::parent_path(Path)).root());
  return *BuildMacros;
}

void Conditionals::learnDefinitions(const Visibility &Visible) {
  for (const auto &[Path, Lines] : Visible.Files)
    if (Learnt.insert(Path).second)
      for (const MacroDefinition &Macro : outlineOf(Path).Definitions)
        Definitions[Macro.Name].push_back({&outlineOf(Path), &Macro});
}

/// The macros in the condition, and those that decide how these are defined.
std::vector<std::string>
Conditionals::macrosBehind(const Arm &Conditional) const {
  std::vector<std::string> Macros;
  auto Add = [&](ArrayRef<std::string> More) {
    for (const std::string &Macro : More)
      if (Macros.size() < MaxMacrosBehind && !is_contained(Macros, Macro))
        Macros.push_back(Macro);
  };
  Add(Conditional.Macros);
  for (size_t Next = 0; Next < Macros.size(); ++Next)
    for (auto [File, Macro] : Definitions.lookup(Macros[Next])) {
      Add(Macro->Words);
      for (ArmIndex At = Macro->Within; At != NoArm; At = File->Arms[At].Parent)
        Add(File->Arms[At].Macros);
    }
  return Macros;
}

/// The free macros, each with the first number that the condition, or a macro
/// in it, wants it to equal.
MacroValues Conditionals::valuesCompared(const Arm &Conditional,
                                         ArrayRef<std::string> Free) const {
  Equalities All = Conditional.Compared;
  for (const std::string &Name : macrosBehind(Conditional))
    for (const Definition &Each : Definitions.lookup(Name))
      append_range(All, Each.Macro->Compared);
  MacroValues Values;
  for (const auto &Each : All)
    if (is_contained(Free, Each.first))
      Values.insert(Each);
  return Values;
}

bool Conditionals::isSwitch(StringRef Macro) const {
  return any_of(Definitions.lookup(Macro), [](const Definition &Each) {
    return Each.Macro->IsDefault && Each.Macro->IsSwitch;
  });
}

/// Whether it is a build's to set, and neither the user nor the code has.
bool Conditionals::isFree(StringRef Macro) {
  if (isForeign(Macro) || Macro.starts_with("__CUDA") ||
      Macro.starts_with("__NV") || Macro == "NDEBUG" ||
      isToolkitVersion(Macro) ||
      any_of(Context.Parsed.Flags.Macros,
             [&](const MacroSetting &Set) { return Set.Name == Macro; }))
    return false;
  if (auto Entry = Definitions.find(Macro); Entry != Definitions.end())
    return any_of(Entry->second,
                  [](const Definition &Each) { return Each.Macro->IsDefault; });
  return isLibraryVersion(Macro) || !probeOnce({}).Defined.contains(Macro);
}

std::vector<Configuration> Conditionals::guesses(const Configuration &From,
                                                 const Arm &Conditional,
                                                 Freedom Allowed) {
  std::vector<std::string> Macros = macrosBehind(Conditional);
  std::vector<Architecture> Choices{From.Target};
  if (Context.Parsed.Flags.Architectures.empty() &&
      any_of(Macros, isArchitectureMacro))
    append_range(Choices, Architectures);
  size_t Common = Choices.size();
  if (Common > 1)
    append_range(Choices, RareArchitectures);

  erase_if(Macros, [&](const std::string &Macro) {
    return Allowed == Freedom::None ||
           (Allowed == Freedom::BuildMacros && !buildMacros().count(Macro) &&
            !isLibraryVersion(Macro) &&
            !(Conditional.Numbers.empty() && isSwitch(Macro))) ||
           !isFree(Macro);
  });
  std::vector<MacroValues> Tries(1);
  if (!Macros.empty()) {
    append_range(Tries,
                 valuesToTry(Macros, Conditional.Numbers, buildMacros()));
    if (MacroValues Compared = valuesCompared(Conditional, Macros);
        !Compared.empty())
      Tries.push_back(std::move(Compared));
  }

  std::vector<Configuration> Guesses;
  for (const MacroValues &Values : Tries)
    for (Architecture Target : ArrayRef(Choices).take_front(
             Values.empty() ? Choices.size() : Common)) {
      if (Values.empty() && Target == From.Target)
        continue;
      Configuration &Guess = Guesses.emplace_back(From);
      Guess.Target = Target;
      for (const auto &[Name, Value] : Values)
        Guess.Macros[Name] = Value;
    }
  return Guesses;
}

/// What other toolkits and compilers would see: nvcc in place of Clang, the
/// host's compiler, or an architecture without its own features.
std::vector<Configuration> Conditionals::otherTools(const Configuration &From,
                                                    const Arm &Conditional) {
  std::vector<std::string> Macros = macrosBehind(Conditional);
  std::vector<Configuration> Others;
  if (is_contained(Conditional.Macros, "__CUDA_ARCH__") &&
      Conditional.Numbers.empty())
    Others.emplace_back(From).PrefersHostArms = true;
  if (is_contained(Macros, "__clang__"))
    Others.emplace_back(From).Undefined.insert({"__clang__", "__CUDA__"});
  if (any_of(Macros, isFeatureMacro)) {
    Configuration &Plain = Others.emplace_back(From);
    copy_if(Macros, std::inserter(Plain.Undefined, Plain.Undefined.end()),
            isFeatureMacro);
  }
  if (none_of(Macros, isToolkitVersion))
    return Others;
  std::vector<unsigned> Versions(std::begin(Toolkits), std::end(Toolkits));
  for (StringRef Number : Conditional.Numbers)
    if (unsigned Named = 0; to_integer(Number, Named) &&
                            Named > ArrayRef(Toolkits).back() && Named < 100000)
      Versions.push_back(Named);
  for (unsigned Version : Versions) {
    MacroValues &Set = Others.emplace_back(From).Macros;
    Set["CUDART_VERSION"] = Set["CUDA_VERSION"] = utostr(Version);
    Set["__CUDACC_VER_MAJOR__"] = utostr(Version / 1000);
    Set["__CUDACC_VER_MINOR__"] = utostr(Version % 1000 / 10);
  }
  return Others;
}

std::optional<Configuration> Conditionals::wayToShow(const Goal &Wanted) {
  std::vector<Configuration> Guesses =
      guesses(Wanted.From, *Wanted.Hidden, Freedom::None);
  if (Wanted.MayChangeTools) {
    std::vector<Configuration> Others = otherTools(Wanted.From, *Wanted.Hidden);
    append_range(Guesses, Others);
    // The newest architectures come with the newest toolkits.
    for (const Configuration &Other : Others)
      if (!Other.Undefined.empty() ||
          (Other.Macros.count("CUDA_VERSION") &&
           Other.Macros.at("CUDA_VERSION") == utostr(Toolkits[0])))
        append_range(Guesses, guesses(Other, *Wanted.Hidden, Freedom::None));
  }
  append_range(Guesses, guesses(Wanted.From, *Wanted.Hidden, Wanted.Allowed));
  for (Configuration &Guess : Guesses)
    if (const ProbeResult &Probed = probeOnce(Guess);
        Probed.Visible.shows(Wanted.File, Wanted.Hidden->FirstLine) &&
        (Probed.ErrorDirectives == 0 ||
         Probed.ErrorDirectives <= probeOnce(Wanted.From).ErrorDirectives))
      return std::move(Guess);
  return std::nullopt;
}

bool Conditionals::includesUnseenKernels(const Outline &Code,
                                         const Arm &Hidden) {
  for (const Include &Directive : Code.Includes)
    if (Hidden.holds(Directive.Line))
      for (const std::string &Header : Context.Parsed.OwnedHeaders)
        if (sys::path::filename(Header) ==
                sys::path::filename(Directive.Name) &&
            !Visible.Files.count(Header) &&
            (outlineOf(Header).has(Mark::Kernel) ||
             outlineOf(Header).has(Mark::Launch)))
          return true;
  return false;
}

/// As a launch through a macro or a wrapper does.
bool Conditionals::namesKernel(const std::string &File, const Arm &Hidden,
                               const ParseResult &Parsed) {
  Vocabulary Words = vocabularyOfLines(Context.Space.store().get(File),
                                       Hidden.FirstLine, Hidden.LastLine);
  return any_of(Parsed.Functions, [&](const FunctionSpan &Function) {
    return Function.IsKernel && Words.Mentioned.contains(Function.Name);
  });
}

/// Whether the arm is worth a pass. Any macro may be set to reach a kernel or
/// a launch. Within device code, an arm that no build selects is often an
/// outdated one.
std::optional<Conditionals::Freedom>
Conditionals::interestIn(const std::string &File, const Arm &Hidden,
                         const ParseResult &Parsed) {
  const Outline &Code = outlineOf(File);
  bool IsOwned = Context.Parsed.owns(File);
  if (includesUnseenKernels(Code, Hidden))
    return Freedom::AnyMacro;
  if (holdsMark(Code, Hidden, Mark::Kernel))
    return IsOwned ? Freedom::AnyMacro : Freedom::None;

  auto Holder = find_if(Parsed.Functions, [&](const FunctionSpan &Function) {
    return Function.holds(File, Hidden.FirstLine);
  });
  bool InFunction = Holder != Parsed.Functions.end();
  bool HasPrimitive = holdsMark(Code, Hidden, Mark::Primitive);
  bool MayRunOnHost = !InFunction || !(Holder->IsKernel || Holder->IsDevice);
  bool HasLaunch =
      holdsMark(Code, Hidden, Mark::Launch) ||
      (IsOwned && MayRunOnHost && namesKernel(File, Hidden, Parsed));
  if (IsOwned && HasLaunch && Parsed.Report && !Parsed.Report->Sites.empty())
    return Freedom::AnyMacro;
  if (IsOwned && (HasPrimitive || HasLaunch))
    return Freedom::BuildMacros;
  if ((InFunction && Holder->IsKernel) ||
      (HasPrimitive && (!InFunction || Holder->IsReferenced)) ||
      (File == Context.Parsed.Path && (!InFunction || Holder->IsDevice)))
    return Freedom::None;
  return std::nullopt;
}

void Conditionals::addPass(const Configuration &Config,
                           const ParseResult &Parsed) {
  Visible.add(Parsed.Visible);
  Targets.insert(Config.Target);
  learnDefinitions(Parsed.Visible);
  for (const auto &[File, Lines] : Parsed.Visible.Files) {
    const Outline &Code = outlineOf(File);
    for (const Arm &Each : Code.Arms) {
      if (isOutermostHidden(File, Code, Each, Parsed.Visible) &&
          !Visible.shows(File, Each.FirstLine) &&
          Considered.insert(&Each).second)
        if (std::optional<Freedom> Allowed = interestIn(File, Each, Parsed))
          Goals.push_back({Config, File, &Each, *Allowed,
                           Context.Space.settings().CudaPath.empty() &&
                               Context.Parsed.owns(File) &&
                               mayAffectSites(File, Each, Parsed,
                                              *Allowed == Freedom::AnyMacro)});
    }
    if (Code.ReadsArchitecture && Context.Parsed.owns(File) &&
        Context.Parsed.Flags.Architectures.empty())
      for (Architecture Target : {Oldest, Newest})
        Pending.emplace_back(Config).Target = Target;
  }
}

std::optional<Configuration> Conditionals::nextPass() {
  while (!Goals.empty()) {
    Goal Next = std::move(Goals.front());
    Goals.pop_front();
    if (Visible.shows(Next.File, Next.Hidden->FirstLine))
      continue;
    if (std::optional<Configuration> Way = wayToShow(Next)) {
      // The real headers go with their own version, and with Clang.
      if (Way->Undefined.count("__clang__") ||
          Way->Macros.count("CUDA_VERSION"))
        Way->Headers = HeaderSet::StandIns;
      return Way;
    }
  }
  while (!Pending.empty()) {
    Configuration Next = std::move(Pending.front());
    Pending.pop_front();
    if (!Targets.count(Next.Target))
      return Next;
  }
  return std::nullopt;
}

/// Whether a build for an NVIDIA GPU might compile the line, which Hider hides.
bool Conditionals::mayBeBuilt(const std::string &File, const Arm &Hider,
                              unsigned Line) {
  std::vector<std::string> Behind = macrosBehind(Hider);
  if (none_of(Behind, isForeign) &&
      any_of(Behind, [&](StringRef Macro) { return isFree(Macro); }))
    return true;
  // The passes or the probes may have run out before its turn.
  Configuration First;
  if (!Context.Parsed.Flags.Architectures.empty())
    First.Target = Context.Parsed.Flags.Architectures.front();
  if (wayToShow({First, File, &Hider, Freedom::None, /*MayChangeTools=*/true}))
    return true;
  if (Probes.size() > MaxProbes && none_of(Behind, isForeign))
    return any_of(Behind, isArchitectureMacro) ||
           any_of(Behind, isToolkitVersion);
  return any_of(Probes, [&](const auto &Probe) {
    return Probe.second.ErrorDirectives == 0 &&
           Probe.second.Visible.shows(File, Line) &&
           (Context.Parsed.Flags.Architectures.empty() ||
            Targets.count(std::get<0>(Probe.first)));
  });
}

bool Conditionals::hidesCodeIn(const FunctionSpan &Span) {
  const Outline &Code = outlineOf(Span.File);
  return any_of(enumerate(Code.Arms), [&](const auto &Each) {
    const Arm &Inner = Each.value();
    return Span.holds(Span.File, Inner.FirstLine) && Inner.HasCode &&
           !Visible.shows(Span.File, Inner.FirstLine) &&
           !isDead(Code, Each.index()) &&
           mayBeBuilt(Span.File, Inner, Inner.FirstLine);
  });
}

bool Conditionals::isFallbackForMasks(const std::string &File, unsigned Line,
                                      bool LacksHeader) {
  const Outline &Code = outlineOf(File);
  return any_of(Code.Marks, [&](const Mark &Masked) {
    if (Masked.Within == NoArm || !StringRef(Masked.Name).ends_with("_sync"))
      return false;
    const Arm &Modern = Code.Arms[Masked.Within];
    return any_of(Code.Arms, [&](const Arm &Old) {
      return Old.holds(Line) && Old.Parent == Modern.Parent &&
             (Old.FirstLine == Modern.LastLine + 2 ||
              Modern.FirstLine == Old.LastLine + 2) &&
             any_of(Old.Macros, [&](StringRef Macro) {
               return isFree(Macro) &&
                      (LacksHeader || buildMacros().count(Macro.str()));
             });
    });
  });
}

std::vector<HiddenCode> Conditionals::hiddenCode() {
  std::vector<HiddenCode> Found;
  for (const auto &[File, Lines] : Visible.Files) {
    if (!Context.Parsed.owns(File))
      continue;
    const Outline &Code = outlineOf(File);
    for (const Mark &Marked : Code.Marks) {
      if ((Marked.Kind != Mark::Kernel && Marked.Kind != Mark::Primitive) ||
          Marked.Within == NoArm || Visible.shows(File, Marked.Line) ||
          isDead(Code, Marked.Within))
        continue;
      const Arm *Hider = &Code.Arms[Marked.Within];
      while (Hider->Parent != NoArm &&
             !Visible.shows(File, Code.Arms[Hider->Parent].FirstLine))
        Hider = &Code.Arms[Hider->Parent];
      // As in the "#else" of "#if 1".
      if (Hider->Macros.empty())
        continue;
      Found.push_back({{File, Marked.Line, Marked.Column},
                       Marked,
                       join(Hider->Macros, ", "),
                       mayBeBuilt(File, *Hider, Marked.Line)});
    }
  }
  return Found;
}

std::optional<Configuration>
Conditionals::avoidErrorDirectives(const Configuration &Config,
                                   const ParseResult &Parsed) {
  learnDefinitions(Parsed.Visible);
  std::optional<Configuration> Best;
  for (const ParseError &Error : Parsed.Errors) {
    if (!Error.IsDirective || Error.File.empty())
      continue;
    const Outline &Code = outlineOf(Error.File);
    auto Marked = find_if(Code.Marks,
                          [&](const Mark &M) { return M.Line == Error.Line; });
    if (Marked == Code.Marks.end() || Marked->Within == NoArm)
      continue;
    Configuration From = Best.value_or(Config);
    for (Configuration &Guess :
         guesses(From, Code.Arms[Marked->Within], Freedom::AnyMacro))
      if (const ProbeResult &Probed = probeOnce(Guess);
          !Probed.Visible.Files.empty() &&
          Probed.ErrorDirectives < probeOnce(From).ErrorDirectives) {
        Best = std::move(Guess);
        break;
      }
  }
  return Best;
}

/// Only a switch for CUDA, or the run-time compiler, may be assumed for it.
std::optional<Configuration>
Conditionals::wayToDeclare(const Configuration &Config, const std::string &File,
                           const Arm &Hidden) {
  if (is_contained(Hidden.Macros, "__CUDACC_RTC__")) {
    Configuration AtRunTime = Config;
    AtRunTime.Macros["__CUDACC_RTC__"] = "1";
    if (probeOnce(AtRunTime).Visible.shows(File, Hidden.FirstLine))
      return AtRunTime;
  }
  std::optional<Configuration> Way = wayToShow(
      {Config, File, &Hidden, Freedom::AnyMacro, /*MayChangeTools=*/false});
  if (Way && Way->Target == Config.Target &&
      all_of(make_first_range(Way->Macros), [&](const std::string &Macro) {
        return Config.Macros.count(Macro) || enablesCuda(Macro);
      }))
    return Way;
  return std::nullopt;
}

std::optional<Configuration>
Conditionals::showDeclarations(const Configuration &Config,
                               const ParseResult &Parsed) {
  constexpr size_t MaxNames = 16, MaxArms = 4;
  learnDefinitions(Parsed.Visible);
  std::set<std::string> Lacked;
  for (const ParseError &Error : Parsed.Errors) {
    if (Error.Lacks != ParseError::Lack::Name || Lacked.size() >= MaxNames ||
        !Context.Parsed.owns(Error.File))
      continue;
    Lacked.emplace(Error.quotedName());
    // Of `EACH(i, n)`, Clang only tells that `i` is undeclared.
    Vocabulary OnLine = vocabularyOfLines(Context.Space.store().get(Error.File),
                                          Error.Line, Error.Line);
    for (StringRef Word : OnLine.Mentioned.keys())
      if (Definitions.contains(Word) &&
          !probeOnce(Config).Defined.contains(Word))
        Lacked.emplace(Word);
  }
  // Without the switch, a qualifier is empty, and its functions are the host's.
  if (any_of(Parsed.Errors, [](const ParseError &Error) {
        return Error.Lacks == ParseError::Lack::Overload;
      }))
    for (const auto &Named : Definitions)
      if (any_of(Named.second, [](const Definition &Each) {
            return is_contained(Each.Macro->Words, "__device__");
          }))
        Lacked.emplace(Named.first());
  SmallPtrSet<const Arm *, MaxArms> Tried;
  for (StringRef Name : Lacked)
    for (const auto &[Path, Lines] : Parsed.Visible.Files) {
      SourceFile &File = Context.Space.store().get(Path);
      if (!File.vocabulary().Declared.contains(Name))
        continue;
      for (const Arm &Each : File.outline().Arms)
        if (Tried.size() < MaxArms &&
            isOutermostHidden(Path, File.outline(), Each, Parsed.Visible) &&
            vocabularyOfLines(File, Each.FirstLine, Each.LastLine)
                .Declared.contains(Name) &&
            Tried.insert(&Each).second)
          if (auto Way = wayToDeclare(Config, Path, Each))
            return Way;
    }
  return std::nullopt;
}

std::optional<Configuration>
Conditionals::addBuildMacros(const Configuration &Config,
                             const ParseResult &Parsed, bool Switches) {
  learnDefinitions(Parsed.Visible);
  Configuration Changed = Config;
  for (const auto &Macro : buildMacros()) {
    bool IsUsed = any_of(Parsed.Visible.Files, [&](const auto &File) {
      return Context.Space.store()
          .get(File.first)
          .vocabulary()
          .Mentioned.count(Macro.first);
    });
    if (IsUsed && (Switches || Macro.second != "1") &&
        !Definitions.contains(Macro.first) && isFree(Macro.first))
      Changed.Macros.insert(Macro);
  }
  if (Changed.Macros == Config.Macros)
    return std::nullopt;
  return Changed;
}

} // namespace warplint
