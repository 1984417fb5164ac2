#include "Parse/Conditionals.h"
#include "Project/BuildMacros.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

using MacroValues = std::map<std::string, std::string>;

/// The extremes come early, since one of them satisfies most comparisons.
constexpr Architecture Oldest = 700, Newest = 1200;
constexpr Architecture Architectures[] = {800,  Oldest, 900, Newest,
                                          1000, 750,    890, 860};

/// These keep a tangle of conditionals from costing more than a few parses.
constexpr size_t MaxProbes = 96;
constexpr size_t MaxMacrosBehind = 48;

/// Whether it selects another vendor's GPU or another programming model.
bool isForeign(StringRef Macro) {
  std::string Upper = Macro.upper();
  for (StringRef Part : split(Upper, '_'))
    for (StringRef Name : {"HIP", "ROCM", "AMD", "GFX", "HCC", "MUSA", "SYCL",
                           "OPENCL", "METAL"})
      if (Part.starts_with(Name))
        return true;
  return false;
}

bool isArchitectureMacro(StringRef Macro) {
  return Macro.starts_with("__CUDA_ARCH");
}

bool isDead(const Outline &File, ArmIndex Index) {
  for (; Index != NoArm; Index = File.Arms[Index].Parent)
    if (File.Arms[Index].IsDead)
      return true;
  return false;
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
    Tries.push_back({{Macro, "1"}});
    All[Macro] = "1";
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

const Outline &Conditionals::outlineOf(StringRef File) {
  return Context.Space.store().get(File).outline();
}

const ProbeResult &Conditionals::probeOnce(const Configuration &Config) {
  auto [Entry, IsNew] = Probes.try_emplace({Config.Target, Config.Macros});
  if (IsNew && Probes.size() <= MaxProbes)
    Entry->second = probe(Context, {HeaderSet::StandIns, Config.Target,
                                    Config.Standard, Config.Macros});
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

/// Whether it is a build's to set, and neither the user nor the code has.
bool Conditionals::isFree(StringRef Macro) {
  if (isForeign(Macro) || Macro.starts_with("__CUDA") ||
      Macro.starts_with("__NV") || Macro == "NDEBUG" ||
      any_of(Context.Parsed.Flags.Macros,
             [&](const MacroSetting &Set) { return Set.Name == Macro; }))
    return false;
  if (auto Entry = Definitions.find(Macro); Entry != Definitions.end())
    return any_of(Entry->second,
                  [](const Definition &Each) { return Each.Macro->IsDefault; });
  return !probeOnce({}).Defined.contains(Macro);
}

std::vector<Configuration> Conditionals::guesses(const Configuration &From,
                                                 const Arm &Conditional,
                                                 Freedom Allowed) {
  std::vector<std::string> Macros = macrosBehind(Conditional);
  std::vector<Architecture> Choices{From.Target};
  if (Context.Parsed.Flags.Architectures.empty() &&
      any_of(Macros, isArchitectureMacro))
    append_range(Choices, Architectures);

  erase_if(Macros, [&](const std::string &Macro) {
    return Allowed == Freedom::None ||
           (Allowed == Freedom::BuildMacros && !buildMacros().count(Macro)) ||
           !isFree(Macro);
  });
  std::vector<MacroValues> Tries(1);
  if (!Macros.empty())
    append_range(Tries,
                 valuesToTry(Macros, Conditional.Numbers, buildMacros()));

  std::vector<Configuration> Guesses;
  for (const MacroValues &Values : Tries)
    for (Architecture Target : Choices) {
      if (Values.empty() && Target == From.Target)
        continue;
      Configuration &Guess = Guesses.emplace_back(From);
      Guess.Target = Target;
      for (const auto &[Name, Value] : Values)
        Guess.Macros[Name] = Value;
    }
  return Guesses;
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

/// Whether the arm is worth a pass. Any macro may be set to reach a kernel.
/// Within a function, an arm that no build selects is often an outdated one.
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
  if (IsOwned && (HasPrimitive || holdsMark(Code, Hidden, Mark::Launch)))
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
      bool IsOutermostHidden =
          !Visible.shows(File, Each.FirstLine) &&
          (Each.Parent == NoArm ||
           Parsed.Visible.shows(File, Code.Arms[Each.Parent].FirstLine));
      if (IsOutermostHidden && Each.HasCode && !Each.IsDead &&
          Considered.insert(&Each).second)
        if (std::optional<Freedom> Allowed = interestIn(File, Each, Parsed))
          Goals.push_back({Config, File, &Each, *Allowed});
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
    for (Configuration &Guess : guesses(Next.From, *Next.Hidden, Next.Allowed))
      if (const ProbeResult &Probed = probeOnce(Guess);
          Probed.Visible.shows(Next.File, Next.Hidden->FirstLine) &&
          (Probed.ErrorDirectives == 0 ||
           Probed.ErrorDirectives <= probeOnce(Next.From).ErrorDirectives))
        return std::move(Guess);
  }
  while (!Pending.empty()) {
    Configuration Next = std::move(Pending.front());
    Pending.pop_front();
    if (!Targets.count(Next.Target))
      return Next;
  }
  return std::nullopt;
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
      std::vector<std::string> Behind = macrosBehind(*Hider);
      // As in the "#else" of "#if 1".
      if (Behind.empty())
        continue;
      Found.push_back(
          {{File, Marked.Line, Marked.Column},
           Marked,
           join(Hider->Macros, ", "),
           none_of(Behind, isForeign) &&
               any_of(Behind, [&](StringRef Macro) { return isFree(Macro); })});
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
